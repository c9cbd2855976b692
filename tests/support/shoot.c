#include "tests/support/shoot.h"

#include "tests/samples/files.h"
#include "tests/support/test.h"

static struct options options;
static struct studio studio;
static struct image *picture;

void shoot_close(void)
{
	if (!studio.options)
		return;
	studio_finish(&studio);
	options_finish(&options);
	free(picture);
	studio = (struct studio){ 0 };
	picture = NULL;
}

struct studio *shoot_open(int width, int height, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	write_text("scene.ini", text);

	shoot_close();
	options_init(&options);
	options.content = xstrdup("scene.ini");
	options.size[0] = width;
	options.size[1] = height;
	bool opened = studio_init(&studio, &options, NULL, &test_error);
	test_defer(shoot_close);
	assert_works(opened);
	content_finish_detail(studio.load.content);
	return &studio;
}

struct scene *shoot_scene(void)
{
	return &studio.load.content->scene;
}

void shoot_frame(bool still)
{
	assert_works(studio_draw(&studio, still, 0, &test_error));
}

const struct image *shoot_settled(bool still)
{
	assert_works(studio_settle(&studio, still, &test_error));
	free(picture);
	picture = studio_read(&studio, &test_error);
	assert_works(picture);
	return picture;
}
