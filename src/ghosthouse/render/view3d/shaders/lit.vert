#version 330 core
uniform mat4 projection;
uniform mat4 placing;
uniform vec3 eye;
uniform vec3 tint;
in vec3 place;
in vec3 normal;
in vec4 paint;
out vec3 colour;

const vec3 SUN = normalize(vec3(-0.35, 0.8, 0.55));

// Corners are lit, not pixels: a software renderer pays dearly for each pixel.
void main() {
    vec4 world = placing * vec4(place, 1.0);
    vec3 facing = normalize(mat3(placing) * normal);
    vec3 to_eye = normalize(eye - world.xyz);
    float light = 0.36 + 0.55 * max(dot(facing, SUN), 0.0) + 0.25 * max(dot(facing, to_eye), 0.0);
    float gloss = 0.3 * pow(max(dot(facing, normalize(SUN + to_eye)), 0.0), 28.0);
    vec3 own = paint.rgb * tint;
    // What is brighter than white spills into the other channels, as neon does.
    vec3 spill = vec3(0.45 * max(paint.r - 1.0, 0.0));
    colour = mix(own * light + gloss * min(1.0, 0.2 + paint.r), own + spill, paint.a);
    gl_Position = projection * world;
}
