package app;

import static nativeports.nccl.Nccl.*;

public class Main {
    public static void main(String[] args) {
        System.out.println(ncclGetErrorString(ncclSuccess).getString());
    }
}
