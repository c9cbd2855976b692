#include "base/events.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct entry {
	struct entry *next; /* by falling priority, then by age */
	struct vit_listener listener;
	char *type_name;
	uint64_t id;
	bool removed; /* stays linked for as long as a dispatch may stand on it */
};

struct vit_dispatcher {
	struct entry *entries;
	unsigned dispatches_running;
	bool destroyed;
};

static atomic_uint_fast64_t last_id;

static bool same_type(struct vit_event_type a, struct vit_event_type b)
{
	if (a.name && b.name)
		return strcmp(a.name, b.name) == 0;
	return !a.name && !b.name && a.number == b.number;
}

/* A NULL callback matches any listener of the type. */
static struct entry *find(const struct vit_dispatcher *dispatcher, struct vit_event_type type,
                          vit_event_callback callback, const void *context)
{
	for (struct entry *entry = dispatcher->entries; entry; entry = entry->next) {
		const struct vit_listener *listener = &entry->listener;
		if (!entry->removed && same_type(listener->type, type) &&
		    (!callback || (listener->callback == callback && listener->context == context)))
			return entry;
	}
	return NULL;
}

static void sweep(struct vit_dispatcher *dispatcher)
{
	if (dispatcher->dispatches_running)
		return;
	for (struct entry **link = &dispatcher->entries; *link;) {
		struct entry *entry = *link;
		if (entry->removed) {
			*link = entry->next;
			free(entry->type_name);
			free(entry);
		} else {
			link = &entry->next;
		}
	}
	if (dispatcher->destroyed)
		free(dispatcher);
}

struct vit_dispatcher *vit_dispatcher_create(void)
{
	return xcalloc(1, sizeof(struct vit_dispatcher));
}

void vit_dispatcher_destroy(struct vit_dispatcher *dispatcher)
{
	if (!dispatcher)
		return;
	dispatcher->destroyed = true;
	vit_dispatcher_remove_all(dispatcher, NULL);
}

uint64_t vit_dispatcher_add(struct vit_dispatcher *dispatcher, const struct vit_listener *listener)
{
	if (!listener->callback)
		return 0;
	struct entry *entry =
		find(dispatcher, listener->type, listener->callback, listener->context);
	if (entry)
		return entry->listener.param == listener->param ? entry->id : 0;

	entry = xcalloc(1, sizeof *entry);
	entry->id = atomic_fetch_add(&last_id, 1) + 1;
	entry->listener = *listener;
	if (listener->type.name)
		entry->listener.type.name = entry->type_name = xstrdup(listener->type.name);

	struct entry **link = &dispatcher->entries;
	while (*link && (*link)->listener.priority >= listener->priority)
		link = &(*link)->next;
	entry->next = *link;
	*link = entry;
	return entry->id;
}

void vit_dispatcher_remove(struct vit_dispatcher *dispatcher, struct vit_event_type type,
                           vit_event_callback callback, void *context)
{
	const struct entry *entry = callback ? find(dispatcher, type, callback, context) : NULL;
	if (entry)
		vit_dispatcher_remove_id(dispatcher, entry->id);
}

bool vit_dispatcher_remove_id(struct vit_dispatcher *dispatcher, uint64_t id)
{
	for (struct entry *entry = dispatcher->entries; entry; entry = entry->next) {
		if (entry->id == id && !entry->removed) {
			entry->removed = true;
			sweep(dispatcher);
			return true;
		}
	}
	return false;
}

void vit_dispatcher_remove_all(struct vit_dispatcher *dispatcher, const struct vit_event_type *type)
{
	for (struct entry *entry = dispatcher->entries; entry; entry = entry->next)
		entry->removed |= !type || same_type(entry->listener.type, *type);
	sweep(dispatcher);
}

bool vit_dispatcher_contains(const struct vit_dispatcher *dispatcher, struct vit_event_type type)
{
	return find(dispatcher, type, NULL, NULL);
}

bool vit_dispatcher_has(const struct vit_dispatcher *dispatcher, struct vit_event_type type,
                        vit_event_callback callback, void *context)
{
	return find(dispatcher, type, callback, context);
}

bool vit_dispatcher_dispatch(struct vit_dispatcher *dispatcher, struct vit_event *event)
{
	/* Ids only grow, so this tells newcomers apart without a copy of the list. */
	uint64_t newest = atomic_load(&last_id);
	bool all_succeeded = true;

	dispatcher->dispatches_running++;
	for (const struct entry *entry = dispatcher->entries; entry; entry = entry->next) {
		const struct vit_listener *listener = &entry->listener;
		if (entry->removed || entry->id > newest || !same_type(listener->type, event->type))
			continue;
		event->param = listener->param;
		event->current_target = listener;
		all_succeeded &= listener->callback(event, listener->context);
		if (event->stopped)
			break;
	}
	dispatcher->dispatches_running--;
	sweep(dispatcher);
	return all_succeeded;
}

void vit_event_stop(struct vit_event *event)
{
	event->stopped = true;
}

void vit_event_reset(struct vit_event *event)
{
	*event = (struct vit_event){ .type = event->type, .data = event->data };
}
