#ifndef APP_OVERLAY_OVERLAY_H
#define APP_OVERLAY_OVERLAY_H

#include "app/overlay/art.h"
#include "app/overlay/layout.h"
#include "render/stage.h"

/* What lies over the scene. It is listed afresh for each frame; only new art is drawn. */

/* Art that has been drawn. */
struct sticker {
	int width, height, page_count;
	struct lazy_texture texture;
	uint64_t key, used_in;
};

/* The overlay does not know what these mean. A kind of 0 is none. */
struct action {
	int kind, index;
};

/* A zeroed one is empty. */
struct overlay {
	ARRAY(struct panel) panels;
	ARRAY(struct touch_target {
		struct rect rect;
		struct action action;
	}) targets;
	uint64_t hash; /* of all that it shows */
	struct layout layout;
	const char *font, *language;
	ARRAY(struct sticker *) stickers;
	uint64_t generation;
};

void overlay_begin(struct overlay *overlay, int width, int height, const char *font,
                   const char *language);
/* The overlay supplies the art's finger, font and language. It holds until the next begin. */
struct sticker *overlay_sticker(struct overlay *overlay, struct art art);
void overlay_show(struct overlay *overlay, struct sticker *sticker, struct rect rect, float opacity,
                  struct action action);
/* What is on top there; of several alike, the nearest. */
struct action overlay_hit(const struct overlay *overlay, float x, float y);
/* Needs the context in which it was drawn, if it was. It can be used again. */
void overlay_finish(struct overlay *overlay);

#endif
