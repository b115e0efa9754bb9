import static nativeports.ngspice_lib.NgspiceLib.*;

import org.bytedeco.javacpp.BytePointer;

/** Simulates an amplifier, whose model is in a plugin that a start-up file loads. */
class Job {
    public static void main(String[] args) throws Exception {
        ngSpice_Init(
                SendChar.of((text, id, user) -> 0),
                null,
                ControlledExit.of((status, unload, quit, id, user) -> 0),
                null,
                null,
                null,
                null);
        String[] circuit = {"amplifier", "v1 in 0 2", "a1 in out amp", ".model amp gain(gain=3)", "r1 out 0 1k", ".end"
        };
        Check.equal(0, ngSpice_Circ(circuit));
        ngSpice_Command(new BytePointer("op"));
        Check.near(6, ngGet_Vec_Info(new BytePointer("out")).v_realdata().get(), 1e-6);
    }
}
