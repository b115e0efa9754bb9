import static java.nio.charset.StandardCharsets.UTF_8;
import static nativeports.alsa_lib.AlsaLib.*;

import java.nio.file.Files;
import java.nio.file.Path;

/** Plays into a file, through a device that the configuration files define. */
class Job {
    public static void main(String[] args) throws Exception {
        var device = new snd_pcm_t();
        Check.equal(0, snd_pcm_open(device, "file:/tmp/sound.raw,raw", SND_PCM_STREAM_PLAYBACK, 0));
        snd_pcm_set_params(device, SND_PCM_FORMAT_U8, SND_PCM_ACCESS_RW_INTERLEAVED, 1, 8000, 1, 500_000);
        Check.equal(5L, snd_pcm_writei(device, "sound".getBytes(UTF_8), 5));
        snd_pcm_drain(device);
        snd_pcm_close(device);
        Check.equal("sound", Files.readString(Path.of("/tmp/sound.raw")));
    }
}
