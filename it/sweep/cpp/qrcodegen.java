import nativeports.libqrcodegencpp_dev.cpp.*;

/** Encodes a text, and reads the modules of the code. */
class Job {
    public static void main(String[] args) throws Exception {
        try (QrCode code = QrCode.encodeText("Fair winds!", QrCode.Ecc.MEDIUM)) {
            Check.equal(21, code.getSize());
            StringBuilder finder = new StringBuilder();
            for (int x = 0; x < 8; x++) {
                finder.append(code.getModule(x, 2) ? '#' : '.');
            }
            Check.equal("#.###.#.", finder.toString());
        }
    }
}
