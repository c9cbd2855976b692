#include "base/affine.h"

struct affine affine_multiply(struct affine a, struct affine b)
{
	struct affine product;
	for (int column = 0; column < 4; column++)
		for (int row = 0; row < 3; row++) {
			double sum = column == 3 ? a.columns[3][row] : 0;
			for (int k = 0; k < 3; k++)
				sum += a.columns[k][row] * b.columns[column][k];
			product.columns[column][row] = sum;
		}
	return product;
}

struct affine affine_from_matrix(const double matrix[16])
{
	struct affine transform;
	for (int column = 0; column < 4; column++)
		for (int row = 0; row < 3; row++)
			transform.columns[column][row] = matrix[4 * column + row];
	return transform;
}

mat4s affine_to_mat4(struct affine transform)
{
	mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
	for (int column = 0; column < 4; column++)
		for (int row = 0; row < 3; row++)
			matrix.raw[column][row] = (float)transform.columns[column][row];
	return matrix;
}
