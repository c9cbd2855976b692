int dlclose(void *library);

/* The leak checker runs at exit, and can tell Mesa's own caches from leaks only if it is loaded. */
int dlclose(void *library)
{
	return 0;
}
