#include <sys/stat.h>

#include "manager/http/exchange.h"
#include "manager/text.h"

enum {
	STREAM_BLOCK_BYTES = 64 << 10
};

/* Whatever slips into the page, or is opened from an exhibit, can run nothing and reach nowhere. */
static const char *const standard_headers[][2] = {
	{ "Content-Security-Policy",
	  "default-src 'self'; img-src 'self' data: blob:; media-src 'self' data: blob:; "
	  "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'" },
	{ "Cross-Origin-Resource-Policy", "same-origin" },
	{ "Referrer-Policy", "same-origin" },
	{ "X-Content-Type-Options", "nosniff" },
	{ "Cache-Control", "no-store" },
};

static struct exchange *exchange_of(struct request *request)
{
	return (struct exchange *)request;
}

static const char *look_up(struct request *request, enum MHD_ValueKind kind, const char *name)
{
	const char *value = NULL;
	size_t size = 0;
	MHD_lookup_connection_value_n(exchange_of(request)->connection, kind, name, strlen(name),
	                              &value, &size);
	return value && (kind != MHD_GET_ARGUMENT_KIND || g_utf8_validate_len(value, size, NULL))
	               ? value
	               : NULL;
}

const char *request_parameter(struct request *request, const char *name)
{
	return look_up(request, MHD_GET_ARGUMENT_KIND, name);
}

const char *request_header(struct request *request, const char *name)
{
	return look_up(request, MHD_HEADER_KIND, name);
}

const char *request_cookie(struct request *request, const char *name)
{
	return look_up(request, MHD_COOKIE_KIND, name);
}

const char *request_text(struct request *request, const char *name)
{
	return json_string_value(json_object_get(request->json, name));
}

bool request_version(struct request *request, uint64_t *version, struct vit_error *error)
{
	const json_t *stated = json_object_get(request->json, "version");
	*version = (uint64_t)json_integer_value(stated);
	if (json_is_integer(stated) && *version <= INT64_MAX)
		return true;
	const char *text = request_parameter(request, "version");
	g_autofree char *tag = g_strdup(text ? text : request_header(request, "If-Match"));
	return (tag && g_ascii_string_to_unsigned(g_strstrip(g_strdelimit(tag, "\"", ' ')), 10, 0,
	                                          INT64_MAX, version, NULL)) ||
	       refuse(error, REFUSED_UNVERSIONED,
	              "The request does not say which version it changes.");
}

static bool reply(struct request *request, const char *type, struct MHD_Response *response)
{
	struct exchange *exchange = exchange_of(request);
	g_clear_pointer(&exchange->response, MHD_destroy_response);
	exchange->response = response;
	reply_header(request, "Content-Type", "%s", type);
	return true;
}

bool reply_bytes(struct request *request, const char *type, GBytes *bytes)
{
	size_t size;
	void *data = g_bytes_unref_to_data(bytes, &size);
	return reply(request, type,
	             MHD_create_response_from_buffer_with_free_callback(size, data, g_free));
}

bool reply_json(struct request *request, json_t *value)
{
	g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
	json_decref(value);
	return reply_bytes(request, "application/json",
	                   g_string_free_to_bytes(g_string_append_c(g_string_new(text), '\n')));
}

bool reply_file(struct request *request, const char *type, int fd)
{
	struct stat status = { 0 };
	fstat(fd, &status);
	return reply(request, type, MHD_create_response_from_fd64((uint64_t)status.st_size, fd));
}

static ssize_t read_source(void *context, uint64_t position, char *buffer, size_t size)
{
	const struct reply_source *source = context;
	size_t count = source->read(source->context, buffer, size);
	return count ? (ssize_t)count : MHD_CONTENT_READER_END_WITH_ERROR;
}

static void destroy_source(void *context)
{
	struct reply_source *source = context;
	source->destroy(source->context);
	g_free(source);
}

bool reply_stream(struct request *request, const char *type, struct reply_source source)
{
	return reply(request, type,
	             MHD_create_response_from_callback(source.size, STREAM_BLOCK_BYTES, read_source,
	                                               g_memdup2(&source, sizeof source),
	                                               destroy_source));
}

void reply_header(struct request *request, const char *name, const char *format, ...)
{
	va_list args;
	va_start(args, format);
	json_object_set_new(exchange_of(request)->headers, name, json_vsprintf(format, args));
	va_end(args);
}

void reply_as_download(struct request *request, const char *name)
{
	reply_header(request, "Content-Disposition", "attachment; filename=\"%s\"", name);
}

void reply_as_machines_file(struct request *request, const char *ending)
{
	g_autofree char *name = g_strconcat("vitrine-", g_get_host_name(), ending, NULL);
	reply_as_download(request,
	                  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '-'));
}

void reply_detail(struct request *request, const char *name, json_t *value)
{
	json_object_set_new(exchange_of(request)->details, name, value);
}

static void reply_with_refusal(struct exchange *exchange)
{
	struct request *request = &exchange->request;
	unsigned code = exchange->refusal.code;
	exchange->status = code >= REFUSED_MALFORMED ? code : MHD_HTTP_INTERNAL_SERVER_ERROR;
	json_object_del(exchange->headers, "Content-Disposition");
	reply_detail(request, "error", text_to_json(exchange->refusal.message));
	reply_json(request, json_incref(exchange->details));
}

enum MHD_Result exchange_answer(struct exchange *exchange)
{
	if (exchange->refusal.code)
		reply_with_refusal(exchange);
	else if (!exchange->response)
		reply_json(&exchange->request, json_pack("{s:b}", "ok", true));
	for (size_t i = 0; i < G_N_ELEMENTS(standard_headers); i++)
		if (!json_object_get(exchange->headers, standard_headers[i][0]))
			MHD_add_response_header(exchange->response, standard_headers[i][0],
			                        standard_headers[i][1]);
	for (void *header = json_object_iter(exchange->headers); header;
	     header = json_object_iter_next(exchange->headers, header))
		MHD_add_response_header(exchange->response, json_object_iter_key(header),
		                        json_string_value(json_object_iter_value(header)));
	return MHD_queue_response(exchange->connection,
	                          exchange->status ? exchange->status : MHD_HTTP_OK,
	                          exchange->response);
}
