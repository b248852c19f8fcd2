#version 330 core
uniform sampler2D picture;
uniform float scale;
uniform float black_opacity;
in vec2 spot;
out vec4 pixel;

// Pixel art stays sharp at any scale: only a pixel that straddles two texels is blended.
void main() {
    vec2 seam = floor(spot + 0.5);
    vec2 texel = seam + clamp((spot - seam) * max(scale, 1.0), -0.5, 0.5);
    vec3 colour = texture(picture, texel / textureSize(picture, 0)).rgb;
    pixel = vec4(colour, max(black_opacity, max(colour.r, max(colour.g, colour.b))));
}
