#ifndef APP_LOAD_OBJECTS_H
#define APP_LOAD_OBJECTS_H

#include "app/load/content.h"

/* Fills the content's scene from its config, going on past each file that cannot be read. */
void objects_load(struct content *content, const struct load_request *request,
                  struct problems *problems);

#endif
