/*
 * The courier, which vitrine-stick@.service runs once for each step of a stick's visit. Between the
 * steps root mounts and unmounts the stick, so that nothing here is privileged, and the stick can
 * be written to only while the report is.
 */

#include <sodium.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "manager/crier.h"
#include "manager/kiosk_client.h"
#include "manager/stick/delivery.h"
#include "manager/stick/key.h"
#include "manager/stick/parcel.h"
#include "manager/store/tree.h"

enum {
	SECONDS_OF_FAILURE = 300
};

static const double usage_patience = 60, seconds_once_out = 15;

struct visit {
	const char *drive;  /* where it is mounted */
	const char *device; /* a path that goes when the stick does */
	const char *memo;   /* a file that carries what follows from one step to the next */
	struct server server;

	struct delivery delivery;
	struct vit_error report_failure;
};

static bool save_memo(const struct visit *visit, struct vit_error *error)
{
	g_autofree char *remark = g_utf8_make_valid(visit->delivery.remark.message, -1),
			*failure = g_utf8_make_valid(visit->report_failure.message, -1);
	json_t *memo = json_pack("{s:i, s:I, s:s, s:s}", "outcome", (int)visit->delivery.outcome,
	                         "fingerprint", (json_int_t)visit->delivery.fingerprint, "remark",
	                         remark, "report_failure", failure);
	return tree_save_record(visit->memo, memo, 0600, error);
}

static bool read_memo(struct visit *visit, struct vit_error *error)
{
	json_auto_t *memo = tree_read_record(visit->memo);
	const char *remark, *failure;
	if (json_unpack(memo, "{s:s, s:s}", "remark", &remark, "report_failure", &failure) < 0)
		return fail(error, "%s: nothing has been delivered", visit->memo);
	visit->delivery.outcome = (enum outcome)MIN(record_number(memo, "outcome"), OUTCOME_FAILED);
	visit->delivery.fingerprint = record_number(memo, "fingerprint");
	error_set(&visit->delivery.remark, VIT_ERROR_FAILED, "%s", remark);
	error_set(&visit->report_failure, VIT_ERROR_FAILED, "%s", failure);
	return true;
}

static bool is_in(const struct visit *visit)
{
	return access(visit->device, F_OK) == 0;
}

static bool has_key(const struct visit *visit, struct stick_key *key)
{
	return stick_key_read(visit->server.store, key) && stick_key_is_in(key, visit->drive);
}

static bool take_exhibit(struct visit *visit, struct vit_error *error)
{
	if (!has_key(visit, &(struct stick_key){ 0 }))
		return fail(error, "the stick does not have this kiosk's key, and is left alone");
	visit->delivery = deliver(&visit->server, visit->drive, "USB stick");
	return save_memo(visit, error);
}

static bool write_report(const struct visit *visit, struct vit_error *error)
{
	struct stick_key key;
	if (!has_key(visit, &key))
		return fail(error, "The stick is locked, or was not ejected from a computer.");
	g_autoptr(GBytes) usage = kiosk_ask(visit->server.socket, "usage", usage_patience, error);
	if (!usage)
		return false;
	g_autoptr(GDateTime) now = g_date_time_new_now_local();
	g_autofree char *label = stick_key_label(&key), *day = g_date_time_format(now, "%F"),
			*path = g_strdup_printf("%s/" REPORTS_FOLDER "/%s-%s.csv", visit->drive,
	                                        label, day);
	return (tree_make_folder_of(path, error) &&
	        tree_save(path, g_bytes_get_data(usage, NULL), g_bytes_get_size(usage), 0644,
	                  error) &&
	        tree_sync(path, error)) ||
	       fail(error, "The stick is %s.",
	            error->code == (enum vit_error_code)REFUSED_TOO_LARGE ? "full"
	                                                                  : "locked or damaged");
}

static bool give_report(struct visit *visit, struct vit_error *error)
{
	if (!read_memo(visit, error))
		return false;
	write_report(visit, &visit->report_failure);
	return save_memo(visit, error);
}

static struct notice describe(const struct visit *visit, bool was_pulled, bool is_out)
{
	static const struct {
		const char *title, *text;
		enum notice_tone tone;
		double seconds;
	} outcomes[] = {
		[OUTCOME_NO_EXHIBIT] = { "No exhibit on the stick",
		                         "An exhibit is a folder with a scene.ini, or a zip of one.",
		                         NOTICE_PLAIN, 60 },
		[OUTCOME_PUBLISHED] = { "Published", "The stick's exhibit is now on show.",
		                        NOTICE_DONE, 60 },
		[OUTCOME_LIVE_ALREADY] = { "Nothing new", "The stick's exhibit is already on show.",
		                           NOTICE_DONE, 60 },
		[OUTCOME_LEFT_IN] = { "A stick was left in",
		                      "To publish its exhibit again, take it out and put it back.",
		                      NOTICE_PLAIN, 20 },
		[OUTCOME_FAILED] = { "Not published", "The exhibit on show is unchanged.",
		                     NOTICE_FAILED, SECONDS_OF_FAILURE },
	};
	enum outcome outcome = visit->delivery.outcome;
	const char *remark = visit->delivery.remark.message,
		   *failure = visit->report_failure.message;
	g_autoptr(GString) text = g_string_new(outcomes[outcome].text);
	if (*remark && !(was_pulled && outcome == OUTCOME_FAILED))
		g_string_append_printf(text, "\n%s", remark);
	if (was_pulled)
		g_string_append(text, "\nThe stick was taken out too soon. Put it back in.");
	else if (*failure)
		g_string_append_printf(text, "\nThe usage report could not be written. %s",
		                       failure);
	else
		g_string_append(text, "\nThe usage report is on the stick.");
	if (!is_out)
		g_string_append(text, " You can take the stick out.");
	struct notice notice = { .name = STICK_NOTICE,
		                 .tone = outcomes[outcome].tone,
		                 .wakes = outcome != OUTCOME_LEFT_IN,
		                 .seconds = is_out ? seconds_once_out : outcomes[outcome].seconds };
	notice_write(notice.title, "%s", outcomes[outcome].title);
	notice_write(notice.text, "%s", text->str);
	return notice;
}

/* It returns when the stick is taken out. */
static bool tell_result(struct visit *visit, struct vit_error *error)
{
	if (!read_memo(visit, error))
		return false;
	bool is_out = !is_in(visit), was_pulled = is_out && *visit->report_failure.message;
	struct notice notice = describe(visit, was_pulled, is_out);
	g_autofree char *line = g_strdelimit(g_strdup(notice.text), "\n", ' ');
	log_info("%s. %s", notice.title, line);
	double lapses_at = clock_now() + notice.seconds;
	for (bool is_up = false; is_in(visit); g_usleep(G_USEC_PER_SEC / 2))
		is_up = is_up || clock_now() > lapses_at || cry_once(visit->server.socket, &notice);
	delivery_forget(visit->server.store, &visit->delivery);
	notice = describe(visit, was_pulled, true);
	if (is_out || clock_now() < lapses_at)
		cry_once(visit->server.socket, &notice);
	return true;
}

/* An image's first partition, which whoever can write has the whole machine. It needs no key. */
static bool import_from_card(struct visit *visit, struct vit_error *error)
{
	struct delivery delivery = deliver(&visit->server, visit->drive, "the card");
	struct notice notice = { .name = STICK_NOTICE };
	if (delivery.outcome == OUTCOME_FAILED) {
		notice.tone = NOTICE_FAILED;
		notice.seconds = SECONDS_OF_FAILURE;
		notice_write(notice.title, "The exhibit on the card was not published");
		notice_write(notice.text, "%s", delivery.remark.message);
	}
	cry_once(visit->server.socket, &notice);
	return delivery.outcome != OUTCOME_FAILED || fail(error, "%s", delivery.remark.message);
}

static const struct step {
	const char *name;
	bool (*run)(struct visit *visit, struct vit_error *error);
} steps[] = { { "deliver", take_exhibit },
	      { "report", give_report },
	      { "tell", tell_result },
	      { "import", import_from_card } };

int main(int count, char **words)
{
	const struct step *step = NULL;
	for (size_t i = 0; i < LENGTH(steps); i++)
		if (count == 7 && strcmp(words[1], steps[i].name) == 0)
			step = &steps[i];
	if (!step) {
		log_error(
			"usage: courier deliver|report|tell|import DRIVE DEVICE MEMO STORE SOCKET");
		return 2;
	}
	if (sodium_init() < 0)
		abort();
	struct vit_error error;
	struct visit visit = { .drive = words[2],
		               .device = words[3],
		               .memo = words[4],
		               .server = { .program = "vitrine",
		                           .store = store_open(words[5], &error),
		                           .socket = words[6] } };
	bool is_done = visit.server.store && step->run(&visit, &error);
	if (!is_done)
		log_warning("%s", error.message);
	g_clear_pointer(&visit.server.store, store_close);
	return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
