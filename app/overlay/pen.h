#ifndef APP_OVERLAY_PEN_H
#define APP_OVERLAY_PEN_H

#include <pango/pangocairo.h>

#include "app/overlay/art.h"

/* The colours, shapes and type that all art shares. */

enum ink {
	INK_PANEL,
	INK_EDGE,
	INK_TEXT,
	INK_SOFT_TEXT,
	INK_ACCENT,
	INK_ON_ACCENT,
	INK_SHADOW
};

enum type_style {
	TYPE_BODY,
	TYPE_LABEL,
	TYPE_TITLE
};

void pen_choose(cairo_t *cairo, enum ink ink);
void pen_trace_rounded(cairo_t *cairo, double x, double y, double width, double height,
                       double radius);
/* An image that is all one rounded panel. */
cairo_t *pen_begin_panel(int width, int height, double radius, bool lit);

/* Wrapped at the width, and cut short after so many lines, unless that is 0. */
PangoLayout *pen_set_type(const struct art *art, const char *text, enum type_style style, int width,
                          int lines);
/* Zero for no text. */
PangoRectangle pen_measure(PangoLayout *layout);
void pen_write(cairo_t *cairo, PangoLayout *layout, enum ink ink, double x, double y);

#endif
