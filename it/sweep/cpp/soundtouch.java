import nativeports.libsoundtouch_dev.cpp.*;

/** Doubles the tempo of a tone, which halves its length and keeps its pitch. */
class Job {
    private static final int RATE = 44100;

    public static void main(String[] args) throws Exception {
        float[] tone = new float[2 * RATE];
        for (int i = 0; i < tone.length; i++) {
            tone[i] = (float) Math.sin(2 * Math.PI * 440 * i / RATE);
        }
        try (SoundTouch pipe = new SoundTouch()) {
            pipe.setSampleRate(RATE);
            pipe.setChannels(1);
            pipe.setTempo(2.0);
            pipe.putSamples(tone, tone.length);
            pipe.flush();
            float[] faster = new float[tone.length];
            int count = pipe.receiveSamples(faster, faster.length);
            Check.near(RATE, count, 100);
            int waves = 0;
            for (int i = 1; i < RATE / 2; i++) {
                waves += faster[i - 1] < 0 && faster[i] >= 0 ? 1 : 0;
            }
            Check.near(220, waves, 3);
        }
    }
}
