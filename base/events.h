#ifndef BASE_EVENTS_H
#define BASE_EVENTS_H

#include <vitrine/events.h>

static inline void events_send(struct vit_dispatcher *dispatcher, struct vit_event_type type,
                               const void *data)
{
	vit_dispatcher_dispatch(dispatcher, &(struct vit_event){ .type = type, .data = data });
}

static inline void events_listen(struct vit_dispatcher *dispatcher, struct vit_event_type type,
                                 vit_event_callback callback, void *context)
{
	struct vit_listener listener = { .type = type, .callback = callback, .context = context };
	vit_dispatcher_add(dispatcher, &listener);
}

#endif
