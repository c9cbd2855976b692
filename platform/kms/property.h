#ifndef PLATFORM_KMS_PROPERTY_H
#define PLATFORM_KMS_PROPERTY_H

#include <stdint.h>

struct property {
	uint32_t id; /* 0 if the object has none of that name */
	uint64_t value;
};

/* It asks the kernel about each of the object's properties, so it is not for every frame. */
struct property property_find(int fd, uint32_t object, const char *name);

#endif
