#ifndef FORMATS_SOG_H
#define FORMATS_SOG_H

#include "base/workers.h"
#include "formats/capture.h"

struct capture *sog_load_zip(const char *path, struct workers *workers, struct vit_error *error);
struct capture *sog_load_folder(const char *meta_path, struct workers *workers,
                                struct vit_error *error);

#endif
