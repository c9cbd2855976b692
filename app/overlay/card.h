#ifndef APP_OVERLAY_CARD_H
#define APP_OVERLAY_CARD_H

#include "app/overlay/art.h"

cairo_t *card_draw(const struct art *art, int *page_count);

#endif
