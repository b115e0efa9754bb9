import static nativeports.libxkbcommon.Libxkbcommon.*;

import org.bytedeco.javacpp.BytePointer;

/** Compiles the German keyboard from another package's data, and presses the key that is Y in English. */
class Job {
    public static void main(String[] args) throws Exception {
        var names = new xkb_rule_names().layout(new BytePointer("de"));
        var keymap =
                xkb_keymap_new_from_names(xkb_context_new(XKB_CONTEXT_NO_FLAGS), names, XKB_KEYMAP_COMPILE_NO_FLAGS);
        Check.that(keymap != null, "the keymap compiles");
        Check.equal((int) 'z', xkb_state_key_get_utf32(xkb_state_new(keymap), 29));
    }
}
