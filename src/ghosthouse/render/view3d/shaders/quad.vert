#version 330 core
uniform mat4 placing;
uniform vec4 part;
out vec2 spot;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    spot = part.xy + corner * part.zw;
    gl_Position = placing * vec4(corner, 0.0, 1.0);
}
