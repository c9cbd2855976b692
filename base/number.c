#include "base/number.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

double number_read(const char *text, char **end)
{
	/* For "C", glibc returns a static object: nothing is allocated, or left to free. */
	return strtod_l(text, end, newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

bool numbers_parse(const char *text, char separator, float *numbers, int count)
{
	for (int i = 0; i < count; i++) {
		char *end = NULL;
		numbers[i] = (float)number_read(text, &end);
		if (end == text || !isfinite(numbers[i]))
			return false;
		end += strspn(end, " \t");
		if (tolower((unsigned char)*end) != (i + 1 < count ? separator : 0))
			return false;
		text = end + 1;
	}
	return true;
}

bool size_parse(const char *text, int limit, int size[2])
{
	float sides[2];
	if (!numbers_parse(text, 'x', sides, 2))
		return false;
	for (int i = 0; i < 2; i++) {
		if (sides[i] < 1 || sides[i] > (float)limit || sides[i] != floorf(sides[i]))
			return false;
		size[i] = (int)sides[i];
	}
	return true;
}
