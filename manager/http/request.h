#ifndef MANAGER_HTTP_REQUEST_H
#define MANAGER_HTTP_REQUEST_H

/*
 * What a route sees. Its handler is called once the guards have passed and the whole body is in, on
 * one of a pool of threads that last as long as the process. It may block, and runs beside others.
 */

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

#include "manager/refusal.h"

struct request {
	struct server *server;
	void *state;      /* what the route's part made as it started */
	const char *rest; /* what stood for the route's "*", decoded; else "" */
	json_t *json;     /* with BODY_JSON: an object, empty if there was no body */
	const char *
		upload; /* with BODY_FILE: a file, which is removed afterwards unless it is moved */
	const char *peer;   /* the client's address */
	const char *author; /* "page", or the token's name; NULL for a stranger */
};

struct route {
	const char *method; /* GET answers HEAD too */
	const char *path;   /* it may end in "*" */
	/* Replies and returns true, or fills in the error. True with no reply gives {"ok": true}.
	 */
	bool (*handle)(struct request *request, struct vit_error *error);
	enum {
		BODY_NONE,
		BODY_JSON,
		BODY_FILE
	} body;
	enum {
		ACCESS_CURATOR, /* a session or a token */
		ACCESS_ANYONE,
		ACCESS_GUESS /* anyone, in a queue of its own */
	} access;
};

/* Each is NULL if it is not there. A parameter is from the query, decoded, and valid UTF-8. */
const char *request_parameter(struct request *request, const char *name);
const char *request_header(struct request *request, const char *name);
const char *request_cookie(struct request *request, const char *name);
/* A string of the JSON body. */
const char *request_text(struct request *request, const char *name);
/* From "version" in the body or the query, or from If-Match. Refuses a request that has none. */
bool request_version(struct request *request, uint64_t *version, struct vit_error *error);

/* These take what they are given, and return true. */
bool reply_json(struct request *request, json_t *value);
bool reply_bytes(struct request *request, const char *type, GBytes *bytes);
bool reply_file(struct request *request, const char *type, int fd);

/* A body that is made as it is sent. `read` returns 0 if it fails. */
struct reply_source {
	uint64_t size;
	size_t (*read)(void *context, char *buffer, size_t size);
	void (*destroy)(void *context);
	void *context;
};

bool reply_stream(struct request *request, const char *type, struct reply_source source);

/* These go with a reply or a refusal, before or after it. A header replaces a standard one. */
void reply_header(struct request *request, const char *name, const char *format, ...)
	PRINTF_LIKE(3, 4);
/* Has a browser save it under that name, which is plain ASCII. */
void reply_as_download(struct request *request, const char *name);
/* The same, as vitrine-MACHINE with that ending. */
void reply_as_machines_file(struct request *request, const char *ending);
/* A member beside "error", should the handler fail. Takes the value. */
void reply_detail(struct request *request, const char *name, json_t *value);

#endif
