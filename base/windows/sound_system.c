#include "base/sound_system.h"

#define COBJMACROS
#include <stdatomic.h>
#include <windows.h>

#include <initguid.h>
#include <mmdeviceapi.h>
#include <mmsystem.h>

static atomic_bool has_new_default;
static IMMDeviceEnumerator *enumerator;
static bool has_com;

/* Windows calls the listener on a thread of its own, where it may not wait for anything. */

static HRESULT WINAPI on_default(IMMNotificationClient *self, EDataFlow flow, ERole role,
                                 LPCWSTR device) {
    (void)self, (void)flow, (void)device;
    if (role == eMultimedia)
        has_new_default = true;
    return S_OK;
}

static HRESULT WINAPI on_query(IMMNotificationClient *self, REFIID kind, void **found) {
    bool is_offered =
        IsEqualIID(kind, &IID_IUnknown) || IsEqualIID(kind, &IID_IMMNotificationClient);
    *found = is_offered ? self : NULL;
    return is_offered ? S_OK : E_NOINTERFACE;
}

static ULONG WINAPI ignore_reference(IMMNotificationClient *self) {
    (void)self;
    return 1;
}

static HRESULT WINAPI ignore_device(IMMNotificationClient *self, LPCWSTR device) {
    (void)self, (void)device;
    return S_OK;
}

static HRESULT WINAPI ignore_state(IMMNotificationClient *self, LPCWSTR device, DWORD state) {
    (void)state;
    return ignore_device(self, device);
}

static HRESULT WINAPI ignore_property(IMMNotificationClient *self, LPCWSTR device,
                                      PROPERTYKEY key) {
    (void)key;
    return ignore_device(self, device);
}

static IMMNotificationClientVtbl methods = {
    .QueryInterface = on_query,
    .AddRef = ignore_reference,
    .Release = ignore_reference,
    .OnDeviceStateChanged = ignore_state,
    .OnDeviceAdded = ignore_device,
    .OnDeviceRemoved = ignore_device,
    .OnDefaultDeviceChanged = on_default,
    .OnPropertyValueChanged = ignore_property,
};
static IMMNotificationClient listener = {&methods};

static void listener_start(void) {
    has_new_default = false;
    has_com = SUCCEEDED(CoInitialize(NULL));
    if (SUCCEEDED(CoCreateInstance(&CLSID_MMDeviceEnumerator, NULL, CLSCTX_INPROC_SERVER,
                                   &IID_IMMDeviceEnumerator, (void **)&enumerator)))
        IMMDeviceEnumerator_RegisterEndpointNotificationCallback(enumerator, &listener);
}

static void listener_stop(void) {
    if (enumerator) {
        IMMDeviceEnumerator_UnregisterEndpointNotificationCallback(enumerator, &listener);
        IMMDeviceEnumerator_Release(enumerator);
        enumerator = NULL;
    }
    if (has_com)
        CoUninitialize();
}

/* PortAudio polls WASAPI. In Windows' usual steps of 15.6 ms, its sleeps would outlast the buffers
 * of a microphone or a quick speaker. */
bool sound_system_prepare(struct error *error) {
    (void)error;
    timeBeginPeriod(1);
    listener_start();
    return true;
}

void sound_system_settle(void) {}

void sound_system_release(void) {
    listener_stop();
    timeEndPeriod(1);
}

bool sound_system_take_new_default(void) {
    return atomic_exchange(&has_new_default, false);
}
