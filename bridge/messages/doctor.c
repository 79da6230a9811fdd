#include "bridge/doctor/chain.h"
#include "bridge/messages/messages.h"

static bool handle_doctor(struct call *call, struct error *error) {
    struct call asking = *call;
    asking.reply = json_set(call->reply, "status", cJSON_CreateObject());
    if (!STATUS_MESSAGE.handle(&asking, error))
        return false;
    struct heard heard = evidence_read(call->bridge->evidence, clock_now());
    chain_follow(asking.reply, &heard, call->reply);
    return true;
}

const struct message_type DOCTOR_MESSAGE = {
    .name = "doctor", .is_read_only = true, .handle = handle_doctor};
