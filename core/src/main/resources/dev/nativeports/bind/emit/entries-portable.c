{{handlers}}
static const nativeports_function nativeports_entries[] = {
{{entries}}
};

static void* nativeports_entry(int nativeports_slot, int nativeports_signature) {
    return (void*)nativeports_entries[nativeports_slot];
}
