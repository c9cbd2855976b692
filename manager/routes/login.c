#include <math.h>

#include "base/clock.h"
#include "base/log.h"
#include "manager/accounts/accounts.h"
#include "manager/accounts/throttle.h"
#include "manager/diary.h"
#include "manager/lock.h"
#include "manager/routes/parts.h"
#include "manager/system.h"
#include "manager/text.h"

struct login {
	GMutex lock; /* also keeps to one password's worth of memory at a time */
	struct throttle throttle;
};

static void invite(const struct server *server, bool shows_on_screen)
{
	g_autofree char *code = accounts_invite(server->accounts, shows_on_screen);
	if (code)
		log_info("the one-time code is %s; open %s#code=%s and choose a password", code,
		         server->url, code);
}

static void *start(struct server *server, struct vit_error *error)
{
	invite(server, false);
	return g_new0(struct login, 1);
}

static bool describe(struct request *request, struct vit_error *error)
{
	const struct server *server = request->server;
	invite(server, true);
	return reply_json(request, json_pack("{s:b, s:b, s:o, s:b, s:i, s:b}", "claimed",
	                                     accounts_are_claimed(server->accounts), "logged_in",
	                                     request->author != NULL, "name",
	                                     text_to_json(g_get_host_name()), "tls",
	                                     server->has_tls, "min_password", MIN_PASSWORD_LENGTH,
	                                     "image", system_is_present()));
}

static void set_cookie(struct request *request, const char *value)
{
	reply_header(request, "Set-Cookie", "%s=%s; Path=/; HttpOnly; SameSite=Strict%s%s",
	             request->server->cookie, value, request->server->has_tls ? "; Secure" : "",
	             *value ? "" : "; Max-Age=0");
}

static const char *field(struct request *request, const char *name)
{
	const char *text = request_text(request, name);
	return text ? text : "";
}

/* Opens a session if the attempt succeeds. While it must wait, even a right guess is not tried. */
static bool guess(struct request *request, const char *deed,
                  bool (*attempt)(struct request *request, struct vit_error *error),
                  struct vit_error *error)
{
	struct login *login = request->state;
	HOLD(&login->lock);
	int wait = (int)ceil(throttle_wait(&login->throttle, request->peer, clock_now()));
	if (wait) {
		reply_header(request, "Retry-After", "%d", wait);
		reply_detail(request, "wait", json_integer(wait));
		return refuse(error, REFUSED_TOO_OFTEN,
		              "There have been too many wrong tries. Wait %d second%s.", wait,
		              wait == 1 ? "" : "s");
	}
	bool is_right = attempt(request, error);
	if (!is_right && (enum refusal)error->code != REFUSED_FORBIDDEN)
		return false;
	throttle_note(&login->throttle, request->peer, is_right, clock_now());
	diary_note("%s %s", request->peer, is_right ? deed : "gave a wrong code or password");
	if (!is_right)
		return false;
	g_autofree char *secret = accounts_open_session(request->server->accounts);
	set_cookie(request, secret);
	return true;
}

static bool try_code(struct request *request, struct vit_error *error)
{
	return accounts_claim(request->server->accounts, field(request, "code"),
	                      field(request, "password"), error);
}

static bool try_password(struct request *request, struct vit_error *error)
{
	return accounts_verify(request->server->accounts, field(request, "password"), error);
}

static bool try_change(struct request *request, struct vit_error *error)
{
	struct accounts *accounts = request->server->accounts;
	return accounts_verify(accounts, field(request, "old"), error) &&
	       accounts_set_password(accounts, field(request, "password"), error);
}

static bool claim(struct request *request, struct vit_error *error)
{
	return guess(request, "set the password", try_code, error);
}

static bool log_in(struct request *request, struct vit_error *error)
{
	return guess(request, "logged in", try_password, error);
}

static bool change_password(struct request *request, struct vit_error *error)
{
	return guess(request, "changed the password", try_change, error);
}

static bool log_out(struct request *request, struct vit_error *error)
{
	const char *secret = request_cookie(request, request->server->cookie);
	if (secret)
		accounts_close_session(request->server->accounts, secret);
	set_cookie(request, "");
	return true;
}

static const struct route routes[] = {
	{ "GET", "/api/login", describe, BODY_NONE, ACCESS_ANYONE },
	{ "POST", "/api/login", log_in, BODY_JSON, ACCESS_GUESS },
	{ "POST", "/api/claim", claim, BODY_JSON, ACCESS_GUESS },
	{ "POST", "/api/password", change_password, BODY_JSON },
	{ "POST", "/api/logout", log_out },
	{ 0 },
};

const struct part login_part = { routes, start };
