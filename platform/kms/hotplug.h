#ifndef PLATFORM_KMS_HOTPLUG_H
#define PLATFORM_KMS_HOTPLUG_H

#include "platform/loop.h"

/* Calls back for any udev event of a card: one that comes or goes, or a change of its screens. */
struct hotplug;

/* NULL if udev cannot be heard. */
struct hotplug *hotplug_create(sd_event *loop, void (*callback)(void *context), void *context);
void hotplug_destroy(struct hotplug *hotplug);

#endif
