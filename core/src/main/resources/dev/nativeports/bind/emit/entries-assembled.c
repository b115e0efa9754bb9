{{thunks}}
{{handlers}}
static const nativeports_function nativeports_entries[] = {
{{entries}}
};

static const nativeports_function nativeports_shortcuts[] = {
{{shortcuts}}
};

static void* nativeports_entry(int nativeports_slot, int nativeports_signature) {
    return nativeports_thunk(nativeports_slot, nativeports_entries[nativeports_signature], nativeports_shortcuts[nativeports_signature]);
}
