/* Makes wine's WASAPI refuse what Windows' does. It is a DLL that is registered in place of the
 * device enumerator, and changes the methods of wine's own objects.
 * - A stream must have as many channels as the device is mixed with.
 * - While the working folder has a file named `forbidden`, no stream starts, as with a microphone
 *   that the privacy settings withhold.
 * - While it has `unplugged`, a speaker goes between telling its room and lending its buffer. */
#define COBJMACROS
#include <initguid.h>

#include <audioclient.h>
#include <mmdeviceapi.h>

static IAudioClientVtbl lax_client;
static IAudioRenderClientVtbl lax_speaker;

static BOOL file_exists(const char *name) {
    return GetFileAttributesA(name) != INVALID_FILE_ATTRIBUTES;
}

static void *table_unlock(const void *table, size_t size) {
    DWORD former;
    VirtualProtect((void *)table, size, PAGE_EXECUTE_READWRITE, &former);
    return (void *)table;
}

static HRESULT WINAPI format_check(IAudioClient *client, AUDCLNT_SHAREMODE mode,
                                   const WAVEFORMATEX *format, WAVEFORMATEX **closest) {
    if (mode == AUDCLNT_SHAREMODE_SHARED && IAudioClient_GetMixFormat(client, closest) == S_OK) {
        if ((*closest)->nChannels != format->nChannels)
            return S_FALSE;
        CoTaskMemFree(*closest);
    }
    return lax_client.IsFormatSupported(client, mode, format, closest);
}

static HRESULT WINAPI client_initialize(IAudioClient *client, AUDCLNT_SHAREMODE mode, DWORD flags,
                                        REFERENCE_TIME duration, REFERENCE_TIME period,
                                        const WAVEFORMATEX *format, const GUID *session) {
    if (file_exists("forbidden"))
        return E_ACCESSDENIED;
    return lax_client.Initialize(client, mode, flags, duration, period, format, session);
}

static HRESULT WINAPI buffer_lend(IAudioRenderClient *speaker, UINT32 frames, BYTE **buffer) {
    if (file_exists("unplugged"))
        return AUDCLNT_E_DEVICE_INVALIDATED;
    return lax_speaker.GetBuffer(speaker, frames, buffer);
}

static HRESULT WINAPI service_get(IAudioClient *client, REFIID kind, void **service) {
    HRESULT result = lax_client.GetService(client, kind, service);
    if (result == S_OK && IsEqualIID(kind, &IID_IAudioRenderClient) && !lax_speaker.GetBuffer) {
        const IAudioRenderClient *speaker = *service;
        IAudioRenderClientVtbl *table = table_unlock(speaker->lpVtbl, sizeof *table);
        lax_speaker = *table;
        table->GetBuffer = buffer_lend;
    }
    return result;
}

/* All clients share one table of methods, so any device will do. */
static void clients_tighten(IClassFactory *factory) {
    IMMDeviceEnumerator *devices;
    IMMDevice *device;
    IAudioClient *client;
    if (IClassFactory_CreateInstance(factory, NULL, &IID_IMMDeviceEnumerator, (void **)&devices) ||
        IMMDeviceEnumerator_GetDefaultAudioEndpoint(devices, eRender, eMultimedia, &device) ||
        IMMDevice_Activate(device, &IID_IAudioClient, CLSCTX_ALL, NULL, (void **)&client))
        ExitProcess(99);
    IAudioClientVtbl *table = table_unlock(client->lpVtbl, sizeof *table);
    lax_client = *table;
    table->IsFormatSupported = format_check;
    table->Initialize = client_initialize;
    table->GetService = service_get;
    IAudioClient_Release(client);
}

HRESULT WINAPI DllGetClassObject(REFCLSID rclsid, REFIID riid, LPVOID *ppv) {
    FARPROC own = GetProcAddress(LoadLibraryA("mmdevapi.dll"), "DllGetClassObject");
    HRESULT result = ((LPFNGETCLASSOBJECT)(void *)own)(rclsid, riid, ppv);
    if (result == S_OK && !lax_client.Initialize)
        clients_tighten(*ppv);
    return result;
}
