/* rulesd.h: the rulesd referee inside your game, with no server.
 *
 * All text is UTF-8 and ends with a NUL. The library keeps none of the text that you give it.
 * Any thread may call any function, and several referees may be open at once.
 * A bad handle or a null is an error, and never a crash.
 */
#ifndef RULESD_H
#define RULESD_H

#include <stdint.h>

#ifndef RULESD_EXPORT /* only the library's own build defines it */
#define RULESD_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Opens a referee that has the built-in rules, these documents, and an empty ledger in memory.
 * Each document is the text of one rule file, in YAML or JSON. With a count of 0, documents may be NULL.
 *
 * Returns the referee, and sets *error to NULL. If it fails it returns 0, and sets *error to
 * the mistakes, one on each line, where "rules[0]" is the first document. error may be NULL.
 */
RULESD_EXPORT int64_t rulesd_open(const char *const *documents, int count, char **error);

/* Makes one call of the API, such as "POST", "/v1/pacifist/advance" and a JSON body. A GET's body may be NULL.
 *
 * Returns the HTTP status that a server would, and sets *reply to the JSON. Unless the status is 200,
 * that has a "code" and a "detail". If reply is NULL, the status is 422 and the call is not made.
 */
RULESD_EXPORT int rulesd_call(int64_t referee, const char *method, const char *path, const char *body, char **reply);

/* Frees a reply or an error, once. NULL is ignored. */
RULESD_EXPORT void rulesd_free(char *text);

/* Drops a referee and its ledger. Calls under way still finish. One that is not open is ignored. */
RULESD_EXPORT void rulesd_close(int64_t referee);

#ifdef __cplusplus
}
#endif

#endif
