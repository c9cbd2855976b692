#ifndef FORMATS_PLY_H
#define FORMATS_PLY_H

/* The PLY container, read as a stream so that the file is never in memory whole. */

#include <stdint.h>
#include <stdio.h>

#include "base/array.h"
#include "base/error.h"
#include "base/workers.h"

enum {
	PLY_MAX_PROPERTIES = 1024
};

enum ply_type {
	PLY_NONE,
	PLY_INT8,
	PLY_UINT8,
	PLY_INT16,
	PLY_UINT16,
	PLY_INT32,
	PLY_UINT32,
	PLY_FLOAT,
	PLY_DOUBLE,
};

struct ply_property {
	char *name;
	enum ply_type type;
	enum ply_type length_type; /* set for a list */
};

struct ply_element {
	char *name;
	uint64_t count;
	ARRAY(struct ply_property) properties;
	size_t row_bytes; /* with every list empty */
	bool has_list, has_non_float;
};

struct ply {
	FILE *file;
	struct workers *workers; /* may be NULL */
	enum {
		PLY_NO_FORMAT,
		PLY_ASCII,
		PLY_LITTLE_ENDIAN,
		PLY_BIG_ENDIAN
	} format;
	ARRAY(struct ply_element) elements;
	ARRAY(char *) comments;
};

/* Reads the header, and checks its counts against the size. Finish the ply even if it fails. */
bool ply_init(struct ply *ply, FILE *file, size_t file_size, struct workers *workers,
              struct vit_error *error);
void ply_finish(struct ply *ply);

const struct ply_element *ply_find_element(const struct ply *ply, const char *name);
/* -1 if there is no such property. */
int ply_find_column(const struct ply_element *element, const char *name);
size_t ply_type_bytes(enum ply_type type);

#endif
