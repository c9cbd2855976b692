#ifndef APP_OVERLAY_ART_H
#define APP_OVERLAY_ART_H

#include <cairo.h>

#include "formats/image.h"

/* How each thing in the overlay looks. Drawn by Cairo, pixel for pixel. No GL. */

enum art_kind {
	ART_MARKER,
	ART_BUTTON, /* as wide as its text, or else as it is told */
	ART_CAPTION,
	ART_NOTICE,
	ART_CARD,
	ART_HOME,
	ART_CLOSE,
	ART_PREVIOUS,
	ART_NEXT,
	ART_MENU,
	ART_CURSOR,
	ART_TOUCH,
	ART_FILL, /* one pixel: black, or the accent if it is lit */
};

/* A text may be NULL. */
struct art {
	enum art_kind kind;
	const char *title, *text;
	bool lit;
	int width, height; /* the most that it may take */
	bool stretched;
	int page;
	const struct image *picture;
	int finger;
	const char *font, *language;
};

/* NULL if memory is out. A card's last row is left free for buttons if it has several pages. */
struct image *art_draw(const struct art *art, int *page_count);

#endif
