val version: Int = nativeports.libuv.Libuv.uv_version()
