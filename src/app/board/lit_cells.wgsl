// Copies each pixel from its block's stamp, and lights it. The sums are in whole numbers, and are those of
// `Mosaic::paint` and `Mesh::apply`, so the window gets an export's pixels.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var sheet: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var stamps: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var columns: texture_2d<i32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var rows: texture_2d<i32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var lights: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var mesh_columns: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var mesh_rows: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var swatches: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(8) var country: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(9) var holdings: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(10) var stains: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(11) var spreads: texture_2d<u32>;

const SHEET_WIDTH: u32 = 2048u;
const FLAT_COVER: u32 = 224u;
const BESIDE: i32 = 2;

fn channels(pixel: u32) -> vec3<u32> {
    return vec3(pixel, pixel >> 8u, pixel >> 16u) & vec3(255u);
}

fn in_sheet(source: u32) -> u32 {
    return textureLoad(sheet, vec2(source % SHEET_WIDTH, source / SHEET_WIDTH), 0).x;
}

fn between(first: vec4<u32>, second: vec4<u32>, share: u32) -> vec4<u32> {
    return (first * (256u - share) + second * share) >> vec4(8u);
}

fn bytes_at(values: texture_2d<u32>, place: vec2<u32>) -> vec4<u32> {
    let value = textureLoad(values, place, 0).x;
    return vec4(channels(value), value >> 24u);
}

// Its columns are in this row of `spreads`, and its rows in the next.
fn spread_at(values: texture_2d<u32>, first: u32, pixel: vec2<u32>) -> vec4<u32> {
    let column = textureLoad(spreads, vec2(pixel.x, first), 0).xy;
    let row = textureLoad(spreads, vec2(pixel.y, first + 1u), 0).xy;
    let node = vec2(column.x, row.x);
    let left = between(bytes_at(values, node), bytes_at(values, node + vec2(0u, 1u)), row.y);
    let right = between(bytes_at(values, node + vec2(1u, 0u)), bytes_at(values, node + vec2(1u, 1u)), row.y);
    return between(left, right, column.y);
}

fn land_at(pixel: vec2<u32>) -> vec3<u32> {
    let land = spread_at(country, 0u, pixel);
    let stain = bytes_at(stains, vec2(spread_at(holdings, 2u, pixel).x, 0u));
    let lightness = (land.x + 2u * land.y + land.z) / 4u;
    let gain = select(min(60u + 2u * lightness, 160u + lightness), 256u, stain.w > FLAT_COVER);
    let dyed = min((stain * gain) >> vec4(8u), vec4(255u));
    return between(land, dyed, (stain.w * land.w) >> 8u).xyz;
}

fn unlit(pixel: vec2<u32>) -> vec3<u32> {
    // Each is a block and an offset.
    let column = textureLoad(columns, vec2(pixel.x, 0u), 0).xy;
    let row = textureLoad(rows, vec2(pixel.y, 0u), 0).xy;
    let least = min(column.x, row.x);
    let block = vec2<u32>(max(vec2(column.x, row.x), vec2(0)));
    let offset = u32(column.y + row.y);
    let cell = in_sheet(select(textureLoad(stamps, block, 0).x + offset, u32(least + BESIDE), least < 0));
    // With no ground at all, there is one swatch, which is 0.
    let swatch = textureLoad(swatches, min(block, textureDimensions(swatches) - 1u), 0).x;
    if least < 0 {
        return channels(cell);
    }
    let through = (cell >> 24u) + 1u;
    var colour = channels(cell);
    if textureDimensions(country).x > 1u {
        colour += (land_at(pixel) * through) >> vec3(8u);
    }
    if swatch != 0u {
        colour += (channels(in_sheet(swatch + offset)) * through) >> vec3(8u);
    }
    return min(colour, vec3(255u));
}

// The light that is added, and then the gain.
fn light_of(node: vec2<u32>) -> vec4<u32> {
    let light = textureLoad(lights, node, 0);
    return vec4(channels(light.y), light.x & 255u);
}

fn light_at(pixel: vec2<u32>) -> vec4<u32> {
    // Each is a node, and a share of the way to the next.
    let column = textureLoad(mesh_columns, vec2(pixel.x, 0u), 0).xy;
    let row = textureLoad(mesh_rows, vec2(pixel.y, 0u), 0).xy;
    let node = vec2(column.x, row.x);
    let above = between(light_of(node), light_of(node + vec2(1u, 0u)), column.y);
    let below = between(light_of(node + vec2(0u, 1u)), light_of(node + vec2(1u, 1u)), column.y);
    return between(above, below, row.y);
}

fn to_linear(colour: vec3<f32>) -> vec3<f32> {
    return select(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92, colour <= vec3(0.04045));
}

@fragment
fn fragment(quad: VertexOutput) -> @location(0) vec4<f32> {
    let size = vec2(textureDimensions(columns).x, textureDimensions(rows).x);
    let pixel = min(vec2<u32>(quad.uv * vec2<f32>(size)), size - 1u);
    let light = light_at(pixel);
    let lit = min(((unlit(pixel) * (light.w + 1u)) >> vec3(8u)) + light.xyz, vec3(255u));
    return vec4(to_linear(vec3<f32>(lit) / 255.0), 1.0);
}
