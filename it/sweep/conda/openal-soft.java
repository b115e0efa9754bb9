import static nativeports.openal_soft.OpenalSoft.*;

import java.util.Arrays;

/** Mixes a constant sound into a device that renders to memory. */
class Job {
    public static void main(String[] args) throws Exception {
        var device = alcLoopbackOpenDeviceSOFT((String) null);
        int[] format = {
            ALC_FORMAT_CHANNELS_SOFT, ALC_MONO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_SHORT_SOFT, ALC_FREQUENCY, 44100, 0
        };
        alcMakeContextCurrent(alcCreateContext(device, format));
        int[] buffer = {0};
        int[] source = {0};
        short[] sound = new short[4096];
        Arrays.fill(sound, (short) 8000);
        alGenBuffers(1, buffer);
        alBufferData(buffer[0], AL_FORMAT_MONO16, sound, 2 * sound.length, 44100);
        alGenSources(1, source);
        alSourcei(source[0], AL_BUFFER, buffer[0]);
        alSourcePlay(source[0]);
        short[] mixed = new short[2048];
        alcRenderSamplesSOFT(device, mixed, mixed.length);
        Check.near(8000, mixed[1000], 100);
    }
}
