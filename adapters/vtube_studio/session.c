#include "adapters/vtube_studio/session.h"

#include "adapters/vtube_studio/bindings.h"
#include "adapters/vtube_studio/custom_inputs.h"
#include "adapters/vtube_studio/expressions.h"
#include "adapters/vtube_studio/hotkeys.h"
#include "adapters/vtube_studio/items.h"
#include "adapters/vtube_studio/settings.h"
#include "adapters/vtube_studio/tints.h"
#include "adapters/vtube_studio/tuner.h"
#include "adapters/vtube_studio/witness.h"
#include "base/memory.h"
#include "base/text.h"

#define TIDY_PATIENCE MILLISECONDS(400)

struct session {
    struct adapter *adapter;
    struct vts_client *client;
    struct vts_requests *requests;
    struct vts_warned *warned;
    struct vts_model model;
    struct vts_pump pump;
    struct vts_expressions expressions;
    struct vts_hotkeys hotkeys;
    struct vts_custom_inputs custom_inputs;
    struct vts_tints tints;
    struct vts_items items;
    struct vts_tuner tuner;
    struct vts_witness witness;
    nanos asked_at; /* requests up to this time are answered by the next listing */
    bool was_tuning;
    bool is_model_new; /* it was loaded or edited since the last reading */
    bool moves_model;  /* on an errand, only once it is asked to tune */
};

void vts_warned_free(struct vts_warned *warned) {
    json_free(warned->settings);
    json_free(warned->bindings);
    free(warned->model_id);
}

static void warnings_renew(struct session *session) {
    struct vts_warned *warned = session->warned;
    const json *settings = vts_settings(session->adapter);
    const json *bindings = vts_possible_bindings(session->adapter);
    const char *id = vts_model_id(&session->model);
    if (!id || (text_equal(id, warned->model_id) && json_equal(settings, warned->settings) &&
                json_equal(bindings, warned->bindings)))
        return;
    if (warned->settings)
        adapter_clear_warnings(session->adapter);
    vts_warned_free(warned);
    *warned = (struct vts_warned){json_copy(settings), json_copy(bindings), text_copy(id)};
}

static void session_configure(struct session *session) {
    warnings_renew(session);
    vts_model_check_settings(&session->model);
    vts_pump_configure(&session->pump);
    vts_custom_inputs_create(&session->custom_inputs);
    vts_tints_configure(&session->tints);
    vts_items_configure(&session->items, session->is_model_new);
    session->is_model_new &= !vts_model_is_current(&session->model);
    vts_hotkeys_offer(&session->hotkeys);
    vts_witness_reset(&session->witness);
    if (vts_model_id(&session->model))
        adapter_set_link(session->adapter, LINK_CONNECTED, "driving the model \"%s\"",
                         vts_model_name(&session->model));
    else
        adapter_set_link(session->adapter, LINK_CONNECTED,
                         "no model is loaded; load one in VTube Studio");
}

static void request_answer(struct session *session, struct vts_request request) {
    const json *listing = session->model.listing;
    if (request.kind == VTS_TUNE) {
        session->moves_model = true;
        vts_tuner_start(&session->tuner, request.promise);
    } else if (request.kind == VTS_LIST_MODEL) {
        promise_resolve(request.promise, json_copy(listing));
    } else {
        json *fields = cJSON_CreateObject();
        json_set(fields, "model", json_copy(json_get(listing, "model")));
        promise_resolve(request.promise, fields);
    }
}

/* Every request is answered from a listing read after it came, which also proves that access
 * has not been revoked. Those that come during a reading share the next one. */
static void requests_serve(struct session *session) {
    vts_requests_collect(session->requests, session->adapter);
    if (session->requests->count == 0 || !vts_model_is_current(&session->model))
        return;
    struct vts_request request;
    while (vts_requests_take(session->requests, session->asked_at, &request))
        request_answer(session, request);
    if (session->requests->count > 0) {
        session->asked_at = clock_now();
        vts_model_refresh(&session->model);
    }
}

/* An expression would hide the outputs that the tuner reads. */
static void expression_aim(struct session *session) {
    session->was_tuning = session->tuner.promise != NULL;
    const char *mood = adapter_snapshot(session->adapter)->mood.name;
    if (session->was_tuning || adapter_is_on_errand(session->adapter))
        vts_expressions_aim(&session->expressions, NULL, NULL);
    else
        vts_expressions_aim(&session->expressions, mood, vts_look(session->adapter));
}

static nanos outfit_advance(struct session *session, const struct look *look, nanos now) {
    nanos deadline = vts_expressions_advance(&session->expressions, now);
    deadline = nanos_min(deadline, vts_tints_advance(&session->tints, look, now));
    return nanos_min(deadline, vts_items_advance(&session->items, look, now));
}

static nanos face_advance(struct session *session, bool is_new) {
    nanos now = clock_now();
    nanos deadline = vts_tuner_advance(&session->tuner, now);
    if (is_new)
        vts_pump_hurry(&session->pump, now);
    deadline = nanos_min(deadline, vts_pump_advance(&session->pump, now));
    if (is_new || session->was_tuning != (session->tuner.promise != NULL))
        expression_aim(session);
    deadline = nanos_min(deadline, outfit_advance(session, vts_look(session->adapter), now));
    vts_hotkeys_advance(&session->hotkeys);
    vts_witness_advance(&session->witness, now);
    return deadline;
}

static nanos session_advance(struct session *session) {
    bool has_snapshot = adapter_take_snapshot(session->adapter);
    bool has_settings = adapter_take_settings(session->adapter);
    bool has_reading = vts_model_take_reading(&session->model);
    bool has_event = vts_client_take_event(session->client);
    session->is_model_new |= has_event;
    /* New settings may name what was added since the last reading. */
    if (has_event || has_settings)
        vts_model_refresh(&session->model);
    if (has_reading)
        session_configure(session);
    requests_serve(session);
    bool has_face = session->moves_model && session->model.listing;
    nanos deadline = has_face ? face_advance(session, has_snapshot || has_reading) : NEVER;
    return nanos_min(deadline, vts_model_advance(&session->model, clock_now()));
}

/* Replies to frames can wait for the next frame, which halves the wake-ups. True if woken. */
static bool session_wait(struct session *session, nanos deadline) {
    struct watch watch = vts_client_watch(session->client);
    if (vts_pump_is_cruising(&session->pump) &&
        vts_client_unanswered(session->client) == (size_t)session->pump.frames_unanswered)
        watch.wants_read = false;
    if (!watch.wants_read && !watch.wants_write)
        watch.socket = NO_SOCKET;
    return net_wait(&watch, 1, adapter_waker(session->adapter),
                    nanos_min(deadline, vts_client_deadline(session->client)));
}

/* Leaves the mouth shut and nothing of the mood or the look on. */
static void session_tidy(struct session *session) {
    nanos limit = clock_now() + TIDY_PATIENCE;
    vts_pump_release(&session->pump, clock_now());
    while (clock_now() < limit && vts_client_receive(session->client, NULL)) {
        vts_expressions_aim(&session->expressions, NULL, NULL);
        nanos deadline = outfit_advance(session, NULL, clock_now());
        if (session->expressions.is_settled && !session->tints.is_stale &&
            vts_client_unanswered(session->client) == 0)
            return;
        session_wait(session, nanos_min(deadline, limit));
    }
}

static struct session *session_create(struct adapter *adapter, struct vts_client *client) {
    struct session *session = NEW(struct session);
    session->adapter = adapter;
    session->client = client;
    session->asked_at = clock_now();
    session->moves_model = !adapter_is_on_errand(adapter);
    session->pump.model = session->expressions.model = session->hotkeys.model = &session->model;
    session->custom_inputs.model = &session->model;
    vts_tints_start(&session->tints, &session->model);
    vts_items_start(&session->items, &session->model);
    session->tuner.pump = session->witness.pump = &session->pump;
    vts_model_start(&session->model, adapter, client);
    return session;
}

static void session_destroy(struct session *session) {
    vts_expressions_free(&session->expressions);
    vts_tints_free(&session->tints);
    vts_items_free(&session->items);
    vts_pump_free(&session->pump);
    vts_model_free(&session->model);
    free(session);
}

bool vts_session_run(struct adapter *adapter, struct vts_client *client,
                     struct vts_requests *requests, struct vts_warned *warned,
                     struct error *error) {
    struct session *session = session_create(adapter, client);
    session->requests = requests;
    session->warned = warned;
    while (!adapter_should_stop(adapter) && vts_client_receive(client, error)) {
        bool has_news = session_wait(session, session_advance(session));
        /* A frame that is due leaves before any reply is read, which keeps it on time. */
        if (!has_news && vts_pump_is_cruising(&session->pump))
            vts_pump_advance(&session->pump, clock_now());
    }
    vts_tuner_abort(&session->tuner, "not_connected", "the connection to VTube Studio ended");
    if (adapter_should_stop(adapter) && session->moves_model)
        session_tidy(session);
    bool has_worked = session->model.listing != NULL;
    session_destroy(session);
    return has_worked;
}
