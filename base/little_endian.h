#ifndef BASE_LITTLE_ENDIAN_H
#define BASE_LITTLE_ENDIAN_H

/* Little-endian values at any alignment. */

#include <stdint.h>
#include <string.h>

static inline uint32_t read_u32(const uint8_t *at)
{
	return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t read_u64(const uint8_t *at)
{
	return read_u32(at) | (uint64_t)read_u32(at + 4) << 32;
}

static inline float read_float(const uint8_t *at)
{
	uint32_t bits = read_u32(at);
	float value;
	memcpy(&value, &bits, sizeof value);
	return value;
}

#endif
