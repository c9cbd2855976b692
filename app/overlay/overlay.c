#include "app/overlay/overlay.h"

#include "base/hash.h"
#include "base/memory.h"

/* Kept beyond those in use, counted in pixels. */
enum {
	SPARE_PIXELS = 2 << 20,
	SPARE_STICKERS = 256
};

static void destroy_sticker(struct sticker *sticker)
{
	lazy_texture_set(&sticker->texture, NULL);
	free(sticker);
}

static void drop_old_stickers(struct overlay *overlay)
{
	size_t pixels = 0, spare = 0;
	for (size_t i = overlay->stickers.count; i-- > 0;) {
		struct sticker *sticker = overlay->stickers.items[i];
		if (sticker->used_in == overlay->generation)
			continue;
		pixels += (size_t)sticker->width * (size_t)sticker->height;
		if (pixels > SPARE_PIXELS || ++spare > SPARE_STICKERS) {
			destroy_sticker(sticker);
			array_remove(&overlay->stickers, i);
		}
	}
}

void overlay_begin(struct overlay *overlay, int width, int height, const char *font,
                   const char *language)
{
	drop_old_stickers(overlay);
	overlay->generation++;
	overlay->panels.count = overlay->targets.count = 0;
	overlay->hash = HASH_START;
	overlay->layout = layout_for(width, height);
	overlay->font = font;
	overlay->language = language;
}

static uint64_t key_of(const struct art *art)
{
	const char *texts[] = { art->title, art->text, art->font, art->language };
	intptr_t numbers[] = { art->kind,      art->lit,  art->width,  art->height,
		               art->stretched, art->page, art->finger, (intptr_t)art->picture };
	uint64_t key = hash_bytes(HASH_START, numbers, sizeof numbers);
	for (size_t i = 0; i < LENGTH(texts); i++)
		key = hash_bytes(key, texts[i] ? texts[i] : "",
		                 texts[i] ? strlen(texts[i]) + 1 : 1);
	return key;
}

struct sticker *overlay_sticker(struct overlay *overlay, struct art art)
{
	art.finger = overlay->layout.finger;
	art.font = overlay->font;
	art.language = overlay->language;
	uint64_t key = key_of(&art);
	array_for_each (known, &overlay->stickers) {
		if ((*known)->key == key) {
			(*known)->used_in = overlay->generation;
			return *known;
		}
	}
	struct sticker *sticker = *array_push(&overlay->stickers) = xcalloc(1, sizeof *sticker);
	struct image *image = sticker->texture.image = art_draw(&art, &sticker->page_count);
	sticker->width = image ? image->width : 0;
	sticker->height = image ? image->height : 0;
	sticker->key = key;
	sticker->used_in = overlay->generation;
	return sticker;
}

void overlay_show(struct overlay *overlay, struct sticker *sticker, struct rect rect, float opacity,
                  struct action action)
{
	if (!sticker->width || opacity <= 0)
		return;
	*array_push(&overlay->panels) = (struct panel){ &sticker->texture, rect.left,   rect.top,
		                                        rect.width,        rect.height, opacity };
	if (action.kind)
		*array_push(&overlay->targets) = (struct touch_target){ rect, action };
	overlay->hash = hash_bytes(overlay->hash, &sticker->key, sizeof sticker->key);
	overlay->hash = hash_bytes(overlay->hash, &rect, sizeof rect);
	overlay->hash = hash_bytes(overlay->hash, &opacity, sizeof opacity);
}

struct action overlay_hit(const struct overlay *overlay, float x, float y)
{
	struct action hit = { 0 };
	float nearest = 0;
	array_for_each (target, &overlay->targets) {
		struct rect rect = target->rect;
		float distance = hypotf((float)rect.left + (float)rect.width / 2 - x,
		                        (float)rect.top + (float)rect.height / 2 - y);
		if (rect_contains(rect, x, y) &&
		    (target->action.kind != hit.kind || distance <= nearest)) {
			hit = target->action;
			nearest = distance;
		}
	}
	return hit;
}

void overlay_finish(struct overlay *overlay)
{
	array_for_each (sticker, &overlay->stickers)
		destroy_sticker(*sticker);
	array_finish(&overlay->stickers);
	array_finish(&overlay->panels);
	array_finish(&overlay->targets);
}
