import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.util.Map;

/** What {@link Ours} does, with onnxruntime's own jar. */
class Upstream {
    public static void main(String[] arguments) throws Exception {
        OrtEnvironment env = OrtEnvironment.getEnvironment();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            try (OrtSession session = env.createSession(arguments[1], options);
                    OnnxTensor x = OnnxTensor.createTensor(env, FloatBuffer.wrap(Model.input()), Model.SHAPE)) {
                Rounds.run(arguments[0], () -> {
                    try (OrtSession.Result y = session.run(Map.of("x", x))) {
                        return Model.isOutput(
                                ((OnnxTensor) y.get(0)).getFloatBuffer().array());
                    }
                });
            }
        }
    }
}
