#include "base/clock.h"
#include "manager/editor/editor.h"
#include "manager/routes/parts.h"

enum {
	/* Of one process, beyond which they would be taken for the next one's. */
	MAX_FRAMES = 1 << 30,
	EVENTS_AT_ONCE = 40,
	LEAST_SIDE = 64,
	MOST_SIDE = 4096
};

static const double longest_wait = 10, pause_seconds = 0.02;

/* Of the draft as it is now, or at a version. The path is NULL if it has no such scene. */
static bool wish_for(const struct server *server, const char *scene, uint64_t version,
                     struct preview_wish *wish, char **path, struct vit_error *error)
{
	CHANGE change;
	if (!change_begin(&change, server->store, version, error))
		return false;
	const struct scene_file *file =
		scenes_find(&change.scenes, scene && *scene ? scene : NULL, error);
	wish->version = change.draft->version;
	g_free(*path);
	wish->path = *path = file ? g_build_filename(change.draft->folder, file->name, NULL) : NULL;
	return true;
}

static bool is_current(struct store *store, uint64_t version)
{
	bool is_locked = draft_lock(store, version, &(struct vit_error){ 0 });
	if (is_locked)
		draft_unlock(store);
	return is_locked;
}

static uint64_t number_in(struct request *request, const char *name)
{
	const char *text = request_parameter(request, name);
	return text ? g_ascii_strtoull(text, NULL, 10) : 0;
}

static struct screen_facts asked_size(struct request *request)
{
	const char *text = request_parameter(request, "size"),
		   *cross = text ? strchr(text, 'x') : NULL;
	uint64_t width = cross ? number_in(request, "size") : 1920;
	uint64_t height = cross ? g_ascii_strtoull(cross + 1, NULL, 10) : 1080;
	return (struct screen_facts){ (int)CLAMP(width, LEAST_SIDE, MOST_SIDE),
		                      (int)CLAMP(height, LEAST_SIDE, MOST_SIDE) };
}

/* Its number also tells which process drew it, and in what state that was. */
static json_t *look(struct preview *preview, struct preview_wish wish, struct vit_error *error)
{
	if (!wish.path)
		return json_pack("{s:i, s:s}", "frame", 0, "state", "empty");
	json_auto_t *nothing = json_object();
	json_t *frame = preview_show(preview, wish, false, error)
	                        ? preview_ask(preview, nothing, error)
	                        : NULL;
	json_int_t number = json_integer_value(json_object_get(frame, "frame")) % MAX_FRAMES +
	                    (json_int_t)preview_starts(preview) * MAX_FRAMES;
	const char *state = json_string_value(json_object_get(frame, "state"));
	int mood = json_is_true(json_object_get(frame, "at_rest")) +
	           2 * (g_strcmp0(state, "loading") == 0) + 4 * (g_strcmp0(state, "error") == 0);
	json_object_set_new(frame, "frame", json_integer(8 * number + mood));
	return frame;
}

static bool add_picture(struct request *request, json_t *frame, struct vit_error *error)
{
	bool is_sharp = json_is_true(json_object_get(frame, "at_rest"));
	unsigned width = (unsigned)MIN(number_in(request, "width"), MOST_SIDE);
	g_autoptr(GBytes) jpeg = preview_picture(request->server->editor->preview,
	                                         !width     ? MOST_SIDE
	                                         : is_sharp ? width
	                                                    : width / 2,
	                                         is_sharp, error);
	g_autofree char *digits =
		jpeg ? g_base64_encode(g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg)) : NULL;
	return digits &&
	       json_object_set_new(frame, "picture",
	                           json_sprintf("data:image/jpeg;base64,%s", digits)) == 0;
}

static bool give_frame(struct request *request, struct vit_error *error)
{
	struct screen_facts screen = kiosk_screen(request->server->socket);
	bool has_kiosk = screen.width;
	screen = has_kiosk ? screen : asked_size(request);
	struct server *server = request->server;
	struct preview_wish wish = { .screen = screen };
	g_autofree char *path = NULL;
	json_auto_t *frame = NULL;
	bool is_new = false;
	for (double until = clock_now() + longest_wait; !is_new && clock_now() < until;) {
		if (frame)
			g_usleep((gulong)(pause_seconds * G_USEC_PER_SEC));
		if ((!frame || !is_current(server->store, wish.version)) &&
		    !wish_for(server, request_parameter(request, "file"), ANY_VERSION, &wish, &path,
		              error))
			return false;
		json_decref(frame);
		if (!(frame = look(server->editor->preview, wish, error)))
			return false;
		is_new = !request_parameter(request, "after") ||
		         (uint64_t)json_integer_value(json_object_get(frame, "frame")) !=
		                 number_in(request, "after");
	}
	/* One that is still loading may have none yet. */
	if (is_new && json_object_get(frame, "marks"))
		add_picture(request, frame, error);
	json_object_update_new(frame, json_pack("{s:i, s:i, s:b}", "width", screen.width, "height",
	                                        screen.height, "kiosk", has_kiosk));
	return reply_json(request, g_steal_pointer(&frame));
}

/* A line of the socket holds only so many. */
static bool take_input(struct request *request, struct vit_error *error)
{
	json_t *events = json_object_get(request->json, "events");
	for (size_t i = 0; i < json_array_size(events);) {
		json_auto_t *some = json_pack("{s:[]}", "events");
		for (size_t end = MIN(i + EVENTS_AT_ONCE, json_array_size(events)); i < end; i++)
			json_array_append(json_object_get(some, "events"),
			                  json_array_get(events, i));
		json_auto_t *answer = preview_ask(request->server->editor->preview, some, error);
		if (!answer)
			return false;
	}
	return true;
}

static bool use_tool(struct request *request, struct vit_error *error)
{
	struct preview *preview = request->server->editor->preview;
	const char *scene = request_text(request, "file");
	struct preview_wish wish = { 0 };
	g_autofree char *path = NULL;
	uint64_t version;
	if (!request_text(request, "tool"))
		return refuse(error, REFUSED_MALFORMED, "The request names no tool.");
	if (!request_version(request, &version, error) ||
	    !wish_for(request->server, scene, version, &wish, &path, error) || !path ||
	    !preview_show(preview, wish, true, error))
		return false;
	json_auto_t *answer = preview_ask(preview, request->json, error);
	CHANGE change = { 0 };
	struct scene_file *file = answer && editor_begin(request, &change, error)
	                                  ? scenes_find(&change.scenes, scene, error)
	                                  : NULL;
	if (!file)
		return false;
	g_string_assign(file->text, json_string_value(json_object_get(answer, "text")));
	return editor_commit(request, &change, json_incref(json_object_get(answer, "made")), error);
}

static const struct route routes[] = {
	{ "GET", "/api/preview", give_frame },
	{ "POST", "/api/preview/input", take_input, BODY_JSON },
	{ "POST", "/api/preview/tool", use_tool, BODY_JSON },
	{ 0 },
};

const struct part preview_part = { routes };
