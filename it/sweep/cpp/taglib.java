import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import nativeports.libtag1_dev.cpp.*;

/** Tags a second of silence, and reads the tag and the length back. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Path.of(args[0], "silence.wav");
        var format = new AudioFormat(8000, 16, 1, true, false);
        var silence = new AudioInputStream(new ByteArrayInputStream(new byte[16000]), format, 8000);
        AudioSystem.write(silence, AudioFileFormat.Type.WAVE, file.toFile());
        try (FileRef song = new FileRef(file.toString())) {
            song.tag().setArtist("The Tides");
            Check.that(song.save(), "it saves");
        }
        try (FileRef song = new FileRef(file.toString())) {
            Check.equal("The Tides", song.tag().artist().to8Bit());
            Check.equal(1000, song.audioProperties().lengthInMilliseconds());
        }
    }
}
