#include "app/overlay/art.h"

#include <math.h>

#include "app/overlay/card.h"
#include "app/overlay/pen.h"
#include "base/scalar.h"
#include "formats/text.h"

static void write_centred(cairo_t *cairo, PangoLayout *layout, enum ink ink, int width, int height)
{
	PangoRectangle box = pen_measure(layout);
	pen_write(cairo, layout, ink, (width - box.width) / 2.0 - box.x,
	          (height - box.height) / 2.0);
}

static void trace_circle(cairo_t *cairo, int side, double radius)
{
	cairo_new_path(cairo);
	cairo_arc(cairo, side / 2.0, side / 2.0, radius * side, 0, 2 * M_PI);
}

static cairo_t *draw_marker(const struct art *art)
{
	int side = art->finger;
	cairo_t *cairo = cairo_for_image(side, side);
	trace_circle(cairo, side, 0.39);
	pen_choose(cairo, INK_SHADOW);
	cairo_fill(cairo);
	trace_circle(cairo, side, 0.32);
	pen_choose(cairo, art->lit ? INK_ACCENT : INK_PANEL);
	cairo_fill_preserve(cairo);
	pen_choose(cairo, INK_TEXT);
	cairo_set_line_width(cairo, side / 26.0);
	cairo_stroke(cairo);
	g_autoptr(PangoLayout) number = pen_set_type(art, art->title, TYPE_LABEL, 2 * side, 1);
	write_centred(cairo, number, art->lit ? INK_ON_ACCENT : INK_TEXT, side, side);
	return cairo;
}

static cairo_t *draw_button(const struct art *art)
{
	int pad = art->finger / 2;
	g_autoptr(PangoLayout) label =
		pen_set_type(art, art->title, TYPE_LABEL, art->width - pad, 1);
	int width = art->stretched ? art->width : MAX(pen_measure(label).width + pad, art->finger);
	if (!art->stretched && width > art->finger * 5 / 4)
		width = MIN(width + pad / 2, art->width);
	cairo_t *cairo =
		pen_begin_panel(width, art->finger, MIN(width, art->finger) / 2.0, art->lit);
	write_centred(cairo, label, art->lit ? INK_ON_ACCENT : INK_TEXT, width, art->finger);
	return cairo;
}

/* A title over a text. */
static cairo_t *draw_lines(const struct art *art, bool centred)
{
	int pad = art->finger * 2 / 5, room = art->width - 2 * pad;
	g_autoptr(PangoLayout) title = pen_set_type(art, art->title, TYPE_TITLE, room, 2);
	g_autoptr(PangoLayout) text = pen_set_type(art, art->text, TYPE_BODY, room, 8);
	if (centred) {
		pango_layout_set_alignment(title, PANGO_ALIGN_CENTER);
		pango_layout_set_alignment(text, PANGO_ALIGN_CENTER);
	}
	PangoRectangle first = pen_measure(title), second = pen_measure(text);
	int gap = first.height && second.height ? art->finger / 8 : 0;
	int wide = MAX(first.width, second.width), tall = first.height + gap + second.height;
	cairo_t *cairo = pen_begin_panel(wide + 2 * pad, MIN(tall + pad * 3 / 2, art->height),
	                                 art->finger / 4.0, false);
	double left = centred ? pad - (room - wide) / 2.0 : pad, top = pad * 0.75;
	pen_write(cairo, title, INK_TEXT, left, top);
	pen_write(cairo, text, INK_SOFT_TEXT, left, top + first.height + gap);
	return cairo;
}

/* Pairs of coordinates on a grid of 48; a negative x starts a new stroke, and 0 ends the list. */
static void trace(cairo_t *cairo, const int *points, double side)
{
	for (; *points; points += 2)
		(*points < 0 ? cairo_move_to : cairo_line_to)(cairo, abs(points[0]) * side / 48,
		                                              points[1] * side / 48);
	cairo_set_line_width(cairo, side / 22);
	cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
	cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
}

static cairo_t *draw_icon(const struct art *art)
{
	static const int icons[][28] = {
		[ART_HOME] = { -13, 24, 24, 13, 35, 24, -16, 22, 16, 33, 22,
		               33,  22, 27, 26, 27, 26, 33,  32, 33, 32, 22 },
		[ART_CLOSE] = { -18, 18, 30, 30, -30, 18, 18, 30 },
		[ART_PREVIOUS] = { -27, 16, 19, 24, 27, 32 },
		[ART_NEXT] = { -21, 16, 29, 24, 21, 32 },
		[ART_MENU] = { -15, 17, 33, 17, -15, 24, 33, 24, -15, 31, 33, 31 },
	};
	int side = art->finger;
	bool stands_alone = art->kind == ART_HOME || art->kind == ART_MENU;
	cairo_t *cairo = stands_alone ? pen_begin_panel(side, side, side / 2.0, art->lit)
	                              : cairo_for_image(side, side);
	trace(cairo, icons[art->kind], side);
	pen_choose(cairo, art->lit ? INK_ON_ACCENT : INK_TEXT);
	cairo_stroke(cairo);
	return cairo;
}

static cairo_t *draw_cursor(const struct art *art)
{
	static const int arrow[] = { -1, 1, 1, 25, 7, 19, 12, 29, 16, 27, 11, 18, 19, 18, 1, 1, 0 };
	cairo_t *cairo = cairo_for_image(art->finger / 2, art->finger * 2 / 3);
	trace(cairo, arrow, art->finger * 0.8);
	pen_choose(cairo, INK_TEXT);
	cairo_fill_preserve(cairo);
	pen_choose(cairo, INK_PANEL);
	cairo_stroke(cairo);
	return cairo;
}

static cairo_t *draw_touch(const struct art *art)
{
	cairo_t *cairo = cairo_for_image(2 * art->finger, 2 * art->finger);
	trace_circle(cairo, 2 * art->finger, 0.02);
	pen_choose(cairo, art->lit ? INK_ACCENT : INK_TEXT);
	cairo_fill(cairo);
	trace_circle(cairo, 2 * art->finger, 0.45);
	cairo_stroke(cairo);
	return cairo;
}

static cairo_t *draw_fill(const struct art *art)
{
	cairo_t *cairo = cairo_for_image(1, 1);
	if (art->lit)
		pen_choose(cairo, INK_ACCENT);
	cairo_paint(cairo);
	return cairo;
}

static cairo_t *draw(const struct art *art, int *page_count)
{
	switch (art->kind) {
	case ART_MARKER:
		return draw_marker(art);
	case ART_BUTTON:
		return draw_button(art);
	case ART_CAPTION:
	case ART_NOTICE:
		return draw_lines(art, art->kind == ART_CAPTION);
	case ART_CARD:
		return card_draw(art, page_count);
	case ART_CURSOR:
		return draw_cursor(art);
	case ART_TOUCH:
		return draw_touch(art);
	case ART_FILL:
		return draw_fill(art);
	default:
		return draw_icon(art);
	}
}

struct image *art_draw(const struct art *art, int *page_count)
{
	struct vit_error ignored;
	*page_count = 1;
	return image_from_cairo(draw(art, page_count), &ignored);
}
