#ifndef PLATFORM_CONTROL_H
#define PLATFORM_CONTROL_H

#include <sys/un.h>

#include "base/error.h"
#include "platform/loop.h"

/*
 * The control socket. A client sends one line, and gets "ok LENGTH\n" and so many bytes, or
 * "error MESSAGE\n". Nothing here ever waits for a client.
 */

#define CONTROL_DEFAULT_PATH "/run/vitrine/control"

enum {
	CONTROL_MAX_LINE = 8192
};

struct control;
struct client;

/* The handler answers at once, or else the client waits for control_answer_waiting(). */
struct control *control_create(sd_event *loop, const char *path,
                               void (*handler)(void *context, struct client *client, char *line),
                               void *context, struct vit_error *error);
void control_destroy(struct control *control);

void client_answer(struct client *client, const void *data, size_t size);
void client_refuse(struct client *client, const struct vit_error *error);
/* With nothing, or with the error if that is not NULL. */
void control_answer_waiting(struct control *control, const struct vit_error *error);

/* The client's side. Returns a descriptor, or -1 with errno set. */
int control_connect(const char *path);

#endif
