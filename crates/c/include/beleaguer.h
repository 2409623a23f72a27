/* Beleaguer: orders for the monsters of a tabletop fight, JSON in and out. docs/embedding.md gives the requests. */

#ifndef BELEAGUER_H
#define BELEAGUER_H

#ifdef __cplusplus
extern "C" {
#endif

/* An engine holds one fight at a time. Any number may run at once, each on one thread at a time. */
typedef struct Beleaguer Beleaguer;

Beleaguer *beleaguer_new(void);

/* Answers a request in UTF-8. The answer is never null, belongs to the engine, and lasts until its next call.
   If the request is refused, nothing has changed, and the answer begins with {"error": */
const char *beleaguer_ask(Beleaguer *engine, const char *request);

/* The engine may be null. */
void beleaguer_free(Beleaguer *engine);

#ifdef __cplusplus
}
#endif

#endif
