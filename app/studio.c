#include "app/studio.h"

#include <poll.h>

#include "app/exhibit/hud.h"
#include "app/exhibit/markers.h"
#include "app/load/terminal.h"
#include "app/tiles/stream.h"
#include "base/workers.h"
#include "render/gl/readback.h"

static void load(void *context)
{
	struct studio *studio = context;
	content_load_in_terminal(studio->options, 0, &studio->load);
}

bool studio_init(struct studio *studio, const struct options *options,
                 struct vit_dispatcher *events, struct vit_error *error)
{
	*studio = (struct studio){ options };
	exhibit_init(&studio->exhibit, options, options->size[0], options->size[1]);
	struct background *loader = background_create("load");
	background_start(loader, load, studio);
	studio->display = headless_create(
		NULL, NULL, (struct mode_wish){ options->size[0], options->size[1] }, error);
	background_destroy(loader);
	if (!problems_to_error(&studio->load.problems, error) || !studio->display)
		return false;
	exhibit_show(&studio->exhibit, studio->load.content, 0);
	studio->renderer = renderer_create(studio->load.content, options, events);
	return exhibit_start(&studio->exhibit, 0, error);
}

void studio_finish(struct studio *studio)
{
	renderer_destroy(studio->renderer);
	exhibit_finish(&studio->exhibit);
	load_result_finish(&studio->load);
	display_destroy(studio->display);
}

static struct frame_request request_for(const struct studio *studio, bool still, double seconds)
{
	const struct exhibit *exhibit = &studio->exhibit;
	struct frame_request request =
		STANDARD_FRAME(exhibit->rig.camera, exhibit->width, exhibit->height);
	request.still = still;
	request.seconds = seconds;
	return request;
}

bool studio_draw(struct studio *studio, bool still, double seconds, struct vit_error *error)
{
	struct exhibit *exhibit = &studio->exhibit;
	struct frame_request request = request_for(studio, still, seconds);
	renderer_update_tiles(studio->renderer, &request, 0);
	exhibit_update_scene(exhibit);
	renderer_begin(studio->renderer, &request);
	markers_advance(exhibit, 1);
	hud_list(exhibit, &request.camera);
	struct frame_target target = { studio->display->framebuffer,
		                       .panels = exhibit->overlay.panels.items,
		                       .panel_count = exhibit->overlay.panels.count };
	bool drawn = renderer_draw(studio->renderer, &target, error);
	glFinish();
	return drawn;
}

static void await_tiles(struct studio *studio)
{
	const struct stream *stream = studio->load.content->stream;
	struct frame_request request = request_for(studio, false, 0);
	while (stream) {
		renderer_update_tiles(studio->renderer, &request, 0);
		if (!stream_is_busy(stream))
			break;
		if (!stream_has_news(stream, 0))
			poll(&(struct pollfd){ stream_fd(stream), POLLIN }, 1, -1);
	}
}

bool studio_settle(struct studio *studio, bool still, struct vit_error *error)
{
	struct content *content = studio->load.content;
	content_finish_detail(content);
	/* Which tiles cast shadows is known only once a frame has fitted its cascades. */
	if (content->stream && content->scene.has_sun) {
		await_tiles(studio);
		if (!studio_draw(studio, false, 0, error))
			return false;
	}
	await_tiles(studio);
	markers_reset(&studio->exhibit);
	while (markers_advance(&studio->exhibit, 1))
		continue;
	do {
		if (!studio_draw(studio, still, 0, error))
			return false;
	} while (!renderer_is_settled(studio->renderer));
	return true;
}

struct image *studio_read(const struct studio *studio, struct vit_error *error)
{
	const struct display *display = studio->display;
	return framebuffer_read(display->framebuffer, display->width, display->height, error);
}

bool studio_save(const struct studio *studio, const char *path, struct vit_error *error)
{
	struct image *image = studio_read(studio, error);
	bool saved = image && image_save_png(image, path, error);
	free(image);
	return saved;
}

bool studio_shoot(const struct options *options, struct vit_dispatcher *events, const char *path,
                  struct vit_error *error)
{
	struct studio studio;
	bool shot = studio_init(&studio, options, events, error) &&
	            studio_settle(&studio, !options->moving, error) &&
	            studio_save(&studio, path, error);
	studio_finish(&studio);
	return shot;
}
