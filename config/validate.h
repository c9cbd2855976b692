#ifndef CONFIG_VALIDATE_H
#define CONFIG_VALIDATE_H

#include "config/config.h"

/* What no single line shows. Unless every line was understood, a missing key may be a typo. */
void config_validate(const struct config *config, struct problems *problems, bool understood);

#endif
