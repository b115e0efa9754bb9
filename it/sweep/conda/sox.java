import static nativeports.sox.Sox.*;

import java.util.Arrays;

/** Writes a FLAC file and reads it back. */
class Job {
    public static void main(String[] args) throws Exception {
        Check.equal(SOX_SUCCESS, sox_init());
        var signal = new sox_signalinfo_t().rate(8000).channels(1).precision(16);
        var out = sox_open_write("/tmp/sound.flac", signal, null, (String) null, null, null);
        int[] samples = new int[100];
        Arrays.fill(samples, 5 << 16);
        sox_write(out, samples, samples.length);
        sox_close(out);
        int[] back = new int[100];
        Check.equal(100L, sox_read(sox_open_read("/tmp/sound.flac", null, null, (String) null), back, back.length));
        Check.equal(5 << 16, back[50]);
    }
}
