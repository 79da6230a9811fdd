/* Streams the face to VSeeFace, Warudo, VNyan and the like. They never answer, so the only sign of
 * trouble is the system's word that a datagram was refused. */
#include "adapters/vmc/vmc.h"

#include "adapters/backoff.h"
#include "adapters/pacer.h"
#include "adapters/vmc/performer.h"
#include "base/text.h"

#define LOOK_UP_PATIENCE SECONDS(10)
#define REFUSAL_PATIENCE MILLISECONDS(150)
enum { REST_FRAMES = 3 }; /* in case one is lost */

struct vmc {
    struct adapter *adapter;
    struct performer performer;
    struct osc osc;
};

static const json *vmc_table(const struct vmc *vmc) {
    return json_get(adapter_settings(vmc->adapter), "vmc");
}

static const char *vmc_host(const struct vmc *vmc) {
    return json_text(vmc_table(vmc), "host");
}

static int vmc_port(const struct vmc *vmc) {
    return (int)json_number(vmc_table(vmc), "port", 0);
}

static void vmc_read_body(struct vmc *vmc) {
    const char *path = json_text(vmc_table(vmc), "model");
    struct vmc_body *body = &vmc->performer.body;
    struct error error;
    if (path && !vmc_body_read(body, path, &error))
        adapter_warn(vmc->adapter, "the head stays still: %s", error.message);
    else if (path && !body->bones[VMC_HEAD].is_present)
        adapter_warn(vmc->adapter, "the head stays still: \"%s\" has no head bone", path);
    if (body->lacks[VRM_AA])
        adapter_warn(vmc->adapter, "\"%s\" cannot talk: it lacks the mouth shape A", path);
    adapter_offer_gestures(vmc->adapter, body->bones[VMC_HEAD].is_present);
}

static void vmc_configure(struct vmc *vmc) {
    vmc->performer.names_version = text_equal(json_text(vmc_table(vmc), "names"), "vrm1");
    vmc->performer.intensity = json_number(vmc_table(vmc), "intensity", 0);
    adapter_clear_warnings(vmc->adapter);
    vmc_read_body(vmc);
}

static void vmc_catch_up(struct vmc *vmc) {
    if (adapter_take_settings(vmc->adapter))
        vmc_configure(vmc);
    adapter_take_snapshot(vmc->adapter);
}

/* False if that was cut short by a refusal or the order to stop. */
static bool vmc_sleep(struct vmc *vmc, nanos deadline) {
    while (!adapter_should_stop(vmc->adapter) && !vmc->osc.has_failed) {
        vmc_catch_up(vmc);
        if (clock_now() >= deadline)
            return true;
        struct watch watch = {.socket = vmc->osc.socket, .wants_read = true};
        net_wait(&watch, 1, adapter_waker(vmc->adapter), deadline);
        char unwanted[2048];
        if (watch.readable && net_read(watch.socket, unwanted, sizeof unwanted) == NET_ENDED)
            vmc->osc.has_failed = true;
    }
    return false;
}

static bool vmc_is_heard(struct vmc *vmc) {
    performer_send_time(&vmc->performer, &vmc->osc, clock_now());
    osc_flush(&vmc->osc);
    return vmc_sleep(vmc, clock_now() + REFUSAL_PATIENCE);
}

static void vmc_stream(struct vmc *vmc) {
    double fps = json_number(vmc_table(vmc), "fps", 0);
    nanos sampled_at = clock_now();
    struct pacer pacer = pacer_start(sampled_at, fps);
    while (vmc_sleep(vmc, pacer_deadline(&pacer))) {
        nanos now = clock_now();
        adapter_count_frames(vmc->adapter, 1, pacer_take(&pacer, now));
        performer_send_frame(&vmc->performer, &vmc->osc, adapter_snapshot(vmc->adapter), now,
                             sampling_after(adapter_sampling(vmc->adapter, fps), now - sampled_at));
        sampled_at = now;
    }
    for (int i = 0; i < REST_FRAMES; i++)
        performer_send_rest(&vmc->performer, &vmc->osc, clock_now());
}

/* Streams for as long as it can. False if it never began. */
static bool vmc_attempt(struct vmc *vmc) {
    const char *host = vmc_host(vmc);
    struct cancel cancel = adapter_cancel(vmc->adapter);
    struct error error;
    vmc->osc.is_bundled = json_bool(vmc_table(vmc), "bundles", true);
    vmc->osc.socket =
        net_aim_datagrams(host, vmc_port(vmc), &cancel, clock_now() + LOOK_UP_PATIENCE, &error);
    if (vmc->osc.socket == NO_SOCKET && !adapter_should_stop(vmc->adapter))
        adapter_set_link(vmc->adapter, LINK_CONNECTING,
                         "cannot send to %s: %s; check host under [vmc]", host, error.message);
    bool is_heard = vmc->osc.socket != NO_SOCKET && vmc_is_heard(vmc);
    if (is_heard) {
        adapter_set_link(vmc->adapter, LINK_CONNECTED, "sending to port %d of %s", vmc_port(vmc),
                         vmc_host(vmc));
        vmc_stream(vmc);
    }
    if (vmc->osc.has_failed && !adapter_should_stop(vmc->adapter))
        adapter_set_link(vmc->adapter, LINK_CONNECTING,
                         "nothing is listening on port %d of %s; start your app, and turn on its "
                         "VMC receiver with that port",
                         vmc_port(vmc), vmc_host(vmc));
    osc_close(&vmc->osc);
    vmc->osc = (struct osc){.socket = NO_SOCKET};
    return is_heard;
}

static void vmc_run(struct adapter *adapter) {
    struct vmc vmc = {adapter, {.start = clock_now(), .sent_names = cJSON_CreateObject()}};
    vmc_configure(&vmc);
    unsigned failures = 0;
    do
        failures = vmc_attempt(&vmc) ? 0 : failures + 1;
    while (vmc_sleep(&vmc, clock_now() + backoff_delay(vmc_host(&vmc), failures)));
    json_free(vmc.performer.sent_names);
}

static const char *const NAMES[] = {"vrm0", "vrm1", NULL};
static const struct option OPTIONS[] = {
    {"host", OPTION_TEXT, "\"127.0.0.1\""},
    {"port", OPTION_INTEGER, "39539", .min = 1, .max = 65535},
    {"model", OPTION_PATH},
    {"names", OPTION_CHOICE, "\"vrm0\"", .choices = NAMES},
    {"bundles", OPTION_BOOL, "true"},
    {"fps", OPTION_INTEGER, "60", .min = 10, .max = 120},
    VRM_INTENSITY_OPTION,
    ADAPTER_OFFSET_OPTION,
    {0},
};
static const struct section SECTION = {"vmc", OPTIONS};
static const struct binding_kind KINDS[] = {VRM_SHAPE_KIND, {0}};

const struct adapter_type VMC_ADAPTER = {
    .section = &SECTION, .run = vmc_run, .binding_kinds = KINDS};
