#ifndef BASE_HARMONICS_H
#define BASE_HARMONICS_H

#include "base/geometry.h"

/* The real spherical harmonics of degrees 1 to 3 as 3DGS orders them, and then a zero. */
static inline void harmonics(vec3s direction, float basis[16])
{
	float x = direction.x, y = direction.y, z = direction.z, xx = x * x, yy = y * y, zz = z * z;
	basis[0] = -0.4886025f * y;
	basis[1] = 0.4886025f * z;
	basis[2] = -0.4886025f * x;
	basis[3] = 1.0925484f * x * y;
	basis[4] = -1.0925484f * y * z;
	basis[5] = 0.3153916f * (2 * zz - xx - yy);
	basis[6] = -1.0925484f * x * z;
	basis[7] = 0.5462742f * (xx - yy);
	basis[8] = -0.5900436f * y * (3 * xx - yy);
	basis[9] = 2.8906114f * x * y * z;
	basis[10] = -0.4570458f * y * (4 * zz - xx - yy);
	basis[11] = 0.3731763f * z * (2 * zz - 3 * xx - 3 * yy);
	basis[12] = -0.4570458f * x * (4 * zz - xx - yy);
	basis[13] = 1.4453057f * z * (xx - yy);
	basis[14] = -0.5900436f * x * (xx - 3 * yy);
	basis[15] = 0;
}

#endif
