/* Draws a capture's exact picture, or prints what the loaders make of it. */

#include "tests/samples/exact.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "formats/decode.h"
#include "tests/samples/files.h"

static const char usage[] = "usage: exact CAPTURE UP EYE TARGET FOV WxH OUT.png\n"
			    "       exact CAPTURE > FLOATS\n";

/* For each splat: position, scale, rotation, opacity, colour and harmonics. */
static void print_floats(const struct capture *capture)
{
	size_t coefficients = sh_coefficients(capture->sh_degree);
	for (size_t i = 0; i < capture->count; i++) {
		fwrite(&capture->splats[i], sizeof(struct splat), 1, stdout);
		for (size_t k = 0; k < 3 * (size_t)SH_MAX_COEFFICIENTS; k++) {
			size_t band = k % SH_MAX_COEFFICIENTS;
			float value = band < coefficients
			                      ? sample_sh(capture, i, k / SH_MAX_COEFFICIENTS, band)
			                      : 0;
			fwrite(&value, sizeof value, 1, stdout);
		}
	}
}

static bool draw(struct capture *capture, char **words, struct vit_error *error)
{
	struct camera camera = { 0 };
	int size[2];
	if (!up_axis_parse(words[0], &capture->up) ||
	    !numbers_parse(words[1], ',', camera.eye.raw, 3) ||
	    !numbers_parse(words[2], ',', camera.target.raw, 3) ||
	    !numbers_parse(words[3], ',', &camera.fov, 1) ||
	    !size_parse(words[4], IMAGE_MAX_SIDE, size))
		return fail(error, "%s", usage);
	g_autofree struct image *image = exact_picture(capture, &camera, size[0], size[1]);
	return image_save_png(image, words[5], error);
}

int main(int count, char **words)
{
	if (count != 2 && count != 8)
		return fputs(usage, stderr), 2;
	struct decode_request request = decode_request_for(words[1]);
	struct asset asset;
	struct vit_error error;
	bool done =
		decode(&request, &(struct decode_cache){ 0 }, NULL, &asset, &error) &&
		(asset.kind == ASSET_CAPTURE || fail(&error, "%s: is no single capture", words[1]));
	if (done && count == 2)
		print_floats(asset.capture);
	else if (done)
		done = draw(asset.capture, words + 2, &error);
	if (!done)
		fprintf(stderr, "%s\n", error.message);
	free(asset.block);
	return !done;
}
