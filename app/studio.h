#ifndef APP_STUDIO_H
#define APP_STUDIO_H

#include "app/exhibit/exhibit.h"
#include "app/renderer.h"
#include "platform/display.h"

/* Draws content with no display and no loop, waiting for whatever a frame needs. */

struct studio {
	const struct options *options;
	struct load_result load;
	struct display *display;
	struct exhibit exhibit;
	struct renderer *renderer;
};

/* Finish it even if this fails. The dispatcher may be NULL. */
bool studio_init(struct studio *studio, const struct options *options,
                 struct vit_dispatcher *events, struct vit_error *error);
void studio_finish(struct studio *studio);

/* One frame, from the exhibit's camera and with the tiles that there are, up to glFinish(). */
bool studio_draw(struct studio *studio, bool still, double seconds, struct vit_error *error);
/* Waits for level of detail and tiles, and draws until the picture is the one that would stay. */
bool studio_settle(struct studio *studio, bool still, struct vit_error *error);
struct image *studio_read(const struct studio *studio, struct vit_error *error);
bool studio_save(const struct studio *studio, const char *path, struct vit_error *error);

/* All of the above, for one picture. */
bool studio_shoot(const struct options *options, struct vit_dispatcher *events, const char *path,
                  struct vit_error *error);

#endif
