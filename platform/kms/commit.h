#ifndef PLATFORM_KMS_COMMIT_H
#define PLATFORM_KMS_COMMIT_H

/* Changing what an output shows, atomically if it has a plane. Each returns 0 or an errno. */

#include "platform/kms/output.h"

/* The legacy calls cannot test, and so pass everything. */
int commit_test(const struct output *output, uint32_t framebuffer);
/* Returns once the picture is up. It also switches off whatever an earlier owner left on. */
int commit_modeset(const struct output *output, uint32_t framebuffer);
/* Returns at once. A flip event follows, with the token. */
int commit_flip(const struct output *output, uint32_t framebuffer, void *token);
int commit_power_off(const struct output *output);

#endif
