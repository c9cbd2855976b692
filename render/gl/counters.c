#include "render/gl/counters.h"

_Thread_local struct gl_counters gl_counters;
