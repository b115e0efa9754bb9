import static nativeports.onnxruntime.OnnxruntimeApi.*;

import nativeports.onnxruntime.Onnxruntime;
import nativeports.onnxruntime.Onnxruntime.*;
import org.bytedeco.javacpp.*;

public class OnnxruntimeRules {
    public static void main(String[] args) {
        OrtApi table = Onnxruntime.OrtGetApiBase().GetApi().call(ORT_API_VERSION);
        byte[] junk = {1, 2, 3};
        try (OrtEnv env = CreateEnv(ORT_LOGGING_LEVEL_FATAL, "rules");
                OrtStatus status = table.CreateSessionFromArray().call(env, new BytePointer(junk), 3, null, new PointerPointer<>(1)).owned()) {
            Rules.fails("CreateSessionFromArray", table.GetErrorCode().call(status), "ORT_INVALID_PROTOBUF", table.GetErrorMessage().call(status),
                    () -> CreateSessionFromArray(env, junk, null));
        }
        // A model whose one node is y = Neg(x).
        byte[] model = "\b\b:&\n\13\n\1x\22\1y\"\3Neg\22\1gZ\t\n\1x\22\4\n\2\b\1b\t\n\1y\22\4\n\2\b\1B\2\20\r".getBytes();
        try (OrtEnv env = CreateEnv(ORT_LOGGING_LEVEL_FATAL, "rules");
                OrtSession session = CreateSessionFromArray(env, model, null)) {
            Rules.same(1L, SessionGetInputCount(session));
            Rules.same("x", SessionGetInputName(session, 0, GetAllocatorWithDefaultOptions()));
        }
        try (OrtMemoryInfo memory = CreateCpuMemoryInfo(OrtDeviceAllocator, OrtMemTypeDefault);
                FloatPointer values = new FloatPointer(1, 2, 3, 4, 5, 6);
                OrtValue tensor = CreateTensorWithDataAsOrtValue(memory, values, new long[] {2, 3}, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT);
                OrtTypeInfo type = GetTypeInfo(tensor)) {
            Rules.same("Cpu", MemoryInfoGetName(memory));
            Rules.same(values.address(), GetTensorMutableData(tensor).address());
            OrtTensorTypeAndShapeInfo shape = CastTypeInfoToTensorInfo(type);
            long[] dimensions = new long[(int) GetDimensionsCount(shape)];
            GetDimensions(shape, dimensions);
            Rules.same(new long[] {2, 3}, dimensions);
            Rules.same(ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, GetTensorElementType(shape));
            Rules.borrowed(shape);
            Rules.borrowed(GetTensorMemoryInfo(tensor));
            Rules.owned(GetTensorTypeAndShape(tensor));
            try {
                CreateTensorWithDataAsOrtValue(memory, new float[1], new long[] {1}, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT);
                throw new AssertionError("a tensor took an array");
            } catch (IllegalArgumentException expected) {
                // The array's copy would be gone.
            }
        }
        Rules.borrowed(GetAllocatorWithDefaultOptions());
        Rules.owned(CreateSessionOptions());
        Rules.done();
    }
}
