#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/array.h"

/* A free list of one type of object: last given back, first taken again. A zeroed one is empty. */
struct pool {
	ARRAY(void *) spare;
};

/* A new object is zeroed; one that is reused is as it was given back. */
static inline void *pool_take(struct pool *pool, size_t size)
{
	return pool->spare.count ? pool->spare.items[--pool->spare.count] : xcalloc(1, size);
}

static inline void pool_give_back(struct pool *pool, void *object)
{
	*array_push(&pool->spare) = object;
}

static inline void pool_finish(struct pool *pool, void (*destroy)(void *object))
{
	array_for_each (object, &pool->spare)
		destroy(*object);
	array_finish(&pool->spare);
}

#endif
