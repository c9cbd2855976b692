precision mediump float;

in vec2 offset;

void main()
{
	if (dot(offset, offset) > 1.0)
		discard;
}
