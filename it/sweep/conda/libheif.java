import static nativeports.libheif.Libheif.*;

import org.bytedeco.javacpp.Pointer;

/** Encodes and decodes an AVIF image, with codecs that may be plugins. */
class Job {
    public static void main(String[] args) throws Exception {
        heif_init(null);
        var context = heif_context_alloc();
        var encoder = new heif_encoder();
        Check.equal(
                heif_error_Ok,
                heif_context_get_encoder_for_format(context, heif_compression_AV1, encoder)
                        .code());
        var image = new heif_image();
        heif_image_create(64, 64, heif_colorspace_RGB, heif_chroma_interleaved_RGB, image);
        heif_image_add_plane(image, heif_channel_interleaved, 64, 64, 8);
        int[] stride = {0};
        Pointer.memset(heif_image_get_plane(image, heif_channel_interleaved, stride), 100, 64L * stride[0]);
        heif_context_encode_image(context, image, encoder, null, new heif_image_handle());
        heif_context_write_to_file(context, "/tmp/grey.avif");

        var reader = heif_context_alloc();
        var handle = new heif_image_handle();
        var back = new heif_image();
        heif_context_read_from_file(reader, "/tmp/grey.avif", null);
        heif_context_get_primary_image_handle(reader, handle);
        Check.equal(
                heif_error_Ok,
                heif_decode_image(handle, back, heif_colorspace_RGB, heif_chroma_interleaved_RGB, null)
                        .code());
        Check.near(
                100,
                heif_image_get_plane_readonly(back, heif_channel_interleaved, stride)
                        .get(9),
                3);
    }
}
