import static nativeports.opencl.OpenclApi.*;

import nativeports.opencl.Opencl;
import nativeports.opencl.Opencl.*;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.SizeTPointer;

public class OpenclRules {
    public static void main(String[] args) {
        Rules.fails("clFinish", Opencl.clFinish(null), "CL_INVALID_COMMAND_QUEUE", null, () -> clFinish(null));
        int[] number = {0};
        Opencl.clCreateUserEvent(null, number);
        Rules.fails("clCreateUserEvent", number[0], "CL_INVALID_CONTEXT", null, () -> clCreateUserEvent(null));
        Rules.same(null, Opencl.clSVMAlloc(null, 0, 8, 0));
        Rules.fails("clSVMAlloc", 0, null, null, () -> clSVMAlloc(null, 0, 8, 0));
        if (Opencl.clGetPlatformIDs(0, (PointerPointer<?>) null, number) == CL_SUCCESS) {
            cl_platform_id platform = new cl_platform_id();
            Rules.same(number[0], clGetPlatformIDs(platform));
            cl_device_id device = new cl_device_id();
            clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL_L, device);
            compute(device);
        } else {
            Rules.notRun("outputs, lengths and ownership, which need a driver");
        }
        Rules.done();
    }

    private static void compute(cl_device_id device) {
        String[] source = {"kernel void twice(global int *x)", "{ x[get_global_id(0)] *= 2; }"};
        try (cl_context context = clCreateContext(null, device, null, null);
                cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, (long[]) null);
                cl_program program = clCreateProgramWithSource(context, source, null);
                cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 12, (Pointer) null);
                cl_event done = new cl_event().owned()) {
            clBuildProgram(program, device, "", null, null);
            cl_kernel kernel = clCreateKernel(program, "twice");
            clSetKernelArg(kernel, 0, Long.BYTES, new long[] {buffer.address()});
            int[] values = {1, 2, 3};
            clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, values, (cl_event) null, null);
            clEnqueueNDRangeKernel(queue, kernel, 1, null, new SizeTPointer(1).put(3), null, (cl_event) null, done);
            clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, values, done, null);
            Rules.same(new int[] {2, 4, 6}, values);
            Rules.owned(kernel);

            int[] references = {0};
            cl_event event = clCreateUserEvent(context);
            cl_event same = new cl_event(new PointerPointer<>(1).put(0, event).get(0));
            Opencl.clRetainEvent(event);
            Rules.owned(event);
            Rules.same(4L, clGetEventInfo(same, CL_EVENT_REFERENCE_COUNT, references));
            Rules.same(1, references[0]);
        }
    }
}
